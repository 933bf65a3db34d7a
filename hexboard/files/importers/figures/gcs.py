"""Sheets from GURPS Character Sheet (GCS)."""

import math
from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any

from hexboard.basics.errors import BadInput, shown, within
from hexboard.basics.exact import ZERO, exact
from hexboard.files.importers.figures.attacks import Attack, Origin
from hexboard.files.importers.figures.character import Character, Trait, loaded_move
from hexboard.files.importers.figures.gcs_format import (
    Attribute,
    Document,
    Number,
    Profile,
    Results,
    Row,
    Settings,
    Totals,
    carried,
    enabled,
    from_xml,
    pounds,
)
from hexboard.files.importers.imported import ImportedFigures
from hexboard.files.importers.source import Source, checked

_NEWEST = 5
_PRIMARY = ("st", "dx", "iq", "ht")
_LOADS = (1, 2, 3, 6)  # times Basic Lift: the most at each level of encumbrance but the last
_DODGE_BASE = 3


class GcsSheet(ImportedFigures):
    name = "GCS character sheet"
    suffixes = (".gcs",)

    @staticmethod
    def recognises(source: Source) -> bool:
        if source.xml is not None:
            return source.xml.tag == "character"
        sheet = source.json
        return sheet.get("type") == "character" or {"version", "profile", "attributes"} <= sheet.keys()

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        raw = source.json if source.xml is None else from_xml(source.xml)
        if source.xml is None and (version := checked(raw.get("version", 1), int)) > _NEWEST:
            raise BadInput(f"this sheet is of version {shown(version)}, and Hexboard reads up to {_NEWEST}")
        self._sheet = sheet = checked(raw, Document)
        profile = sheet.profile or Profile()
        self._traits = list(enabled(sheet.traits or sheet.advantages))
        with within("equipment"):
            self._gear = list(carried(sheet.equipment))
        self._character = character = Character(source, profile.name)
        character.take_portrait(profile.portrait)

        attributes = {each.attr_id: each for each in sheet.attributes or ()}
        has_results = any(each.calc for each in attributes.values())
        if has_results:
            self._read_results(attributes)
        else:
            self._read_bases(attributes or _old_attributes(raw))
        with within("traits"):
            traits = [Trait(_with_kind(row), row.level) for row in self._traits]
            character.take_traits(traits, math.floor(exact(profile.SM) + self._bonus("sm")))
        with within("weapons"):
            attacks = list(self._attacks()) if has_results else []
        self.party = character.party(attacks)

    def _read_bases(self, attributes: Mapping[str, Attribute]) -> None:
        def added(key: str) -> Fraction:
            with within(key):
                return exact(attributes[key].adj) if key in attributes else ZERO

        scores = self._character.scores
        scores |= {key: 10 + added(key) for key in _PRIMARY}
        scores["hp"], scores["fp"] = scores["st"] + added("hp"), scores["ht"] + added("fp")
        scores["base_move"] = Fraction(scores["dx"] + scores["ht"], 4) + added("basic_speed")
        scores["move"] = math.floor(scores["base_move"]) + added("basic_move")
        self._character.note(
            "This old sheet stores no results, so these are its base attributes: bonuses are missing, and so are "
            "armour, load, wounds and weapons. Save it in a current GCS and import it again to get them"
        )

    def _read_results(self, attributes: Mapping[str, Attribute]) -> None:
        scores, note = self._character.scores, self._character.note
        values, lost = {}, {}
        for key in (*_PRIMARY, "hp", "fp", "basic_speed", "basic_move"):
            if (attribute := attributes.get(key)) and attribute.calc:
                with within(key):
                    values[key] = exact(attribute.calc.value or 0)
                    current = attribute.calc.current
                    lost[key] = exact(attribute.damage) if current is None else values[key] - exact(current)
        scores |= {key: math.floor(values[key]) for key in (*_PRIMARY, "hp", "fp") if key in values}
        if missing := [key.replace("_", " ") for key in (*_PRIMARY, "hp", "basic_speed") if key not in values]:
            note(f"The sheet has no {', '.join(missing).upper()}, so the usual is taken")
        if "fp" not in values:
            scores["fp"] = 0
            note("The sheet has no FP, so it never tires")
        scores["injury"], scores["fatigue"] = (max(0, math.floor(lost.get(key, 0))) for key in ("hp", "fp"))
        speed = scores["base_move"] = values.get(
            "basic_speed", Fraction(scores.get("dx", 10) + scores.get("ht", 10), 4)
        )
        weakened = any(lost.get(key) and values[key] - lost[key] <= math.ceil(values[key] / 3) for key in ("hp", "fp"))
        with within("calc"):
            self._read_movement(speed, values.get("basic_move", Fraction(math.floor(speed))), weakened=weakened)
        with within("torso"):
            self._read_armour()

    def _read_movement(self, speed: Fraction, basic_move: Fraction, *, weakened: bool) -> None:
        scores, note, totals = self._character.scores, self._character.note, self._sheet.calc or Totals()
        lift = Fraction(scores.get("st", 10)) ** 2 / 5 if totals.basic_lift is None else pounds(totals.basic_lift)
        load = sum(pounds(row.calc.extended_weight or 0) for row in self._sheet.equipment or () if row.calc)
        level = sum(load > lift * times for times in _LOADS)
        stored = min(len(totals.move), len(totals.dodge)) > level
        if stored and not weakened:
            scores["move"], scores["dodge"] = exact(totals.move[level]), math.floor(exact(totals.dodge[level]))
            return
        bonus = self._bonus("dodge") if totals.dodge_bonus is None else exact(totals.dodge_bonus)
        scores["move"] = loaded_move(basic_move, level)
        scores["dodge"] = max(1, math.floor(speed + bonus) + _DODGE_BASE - level)
        note(
            "The sheet's Move and Dodge are cut for wounds or fatigue, so the full ones are worked out again"
            if stored
            else "The sheet stores no Move or Dodge, so they are worked out from its attributes and load"
        )

    def _read_armour(self) -> None:
        settings = self._sheet.settings or Settings()
        body = settings.body_type or settings.hit_locations
        torso = next((each.calc for each in (body and body.locations) or () if each.id == "torso"), None)
        if torso is None:
            self._character.note("The sheet has no torso, so DR is taken as 0")
            return
        by_type = torso.dr if isinstance(torso.dr, dict) else {"all": torso.dr}
        dr = self._character.scores["dr"] = max(0, math.floor(exact(by_type.get("all", 0))))
        if others := [f"{dr + exact(more)} against {kind}" for kind, more in by_type.items() if kind != "all" and more]:
            self._character.note(f"DR {dr} is used against everything, though the sheet has {', '.join(others)}")

    def _bonus(self, attribute: str) -> Fraction:
        """From the traits and the equipped gear, and their modifiers."""
        total = ZERO
        for owner in (*self._traits, *(row for row, worn in self._gear if worn)):
            for row in (owner, *enabled(owner.modifiers)):
                for feature in row.features or ():
                    if (feature.type, feature.attribute.lower()) == ("attribute_bonus", attribute):
                        per_level = feature.per_level or feature.leveled
                        total += exact(feature.amount) * ((row.level or owner.level) if per_level else 1)
        return total

    def _attacks(self) -> Iterator[Attack]:
        owners = [
            *((row, Origin.EQUIPPED if worn else Origin.STOWED) for row, worn in self._gear),
            *((row, Origin.BODY if row.name == "Natural Attacks" else Origin.TRAIT) for row in self._traits),
            *((row, Origin.BODY) for row in enabled(self._sheet.skills)),
            *((row, Origin.SPELL) for row in enabled(self._sheet.spells)),
        ]
        for row, origin in owners:
            for weapon in (each for each in row.weapons or () if not each.hide):
                calc = weapon.calc or Results()
                # A result that equals what was typed is left out of the file.
                yield Attack(
                    row.title,
                    row.filled_in(weapon.usage),
                    origin,
                    math.floor(exact(calc.level)),
                    calc.damage,
                    weapon.ranged,
                    reach=calc.reach or weapon.reach,
                    parry=str(calc.parry or ""),
                    block=str(calc.block or ""),
                    range=calc.range or weapon.range,
                    accuracy=str(calc.accuracy or weapon.accuracy),
                    shots=str(calc.shots or weapon.shots),
                )


def _old_attributes(raw: Mapping[str, Any]) -> dict[str, Attribute]:
    """Version 1 and XML have them at the top."""
    if not any(key.upper() in raw for key in _PRIMARY):
        raise BadInput("this sheet has no attributes")
    names = {"hp": "HP_adj", "fp": "FP_adj", "basic_speed": "speed_adj", "basic_move": "move_adj"}
    added: dict[str, Number] = {key: raw.get(name, 0) for key, name in names.items()}
    for key in _PRIMARY:
        with within(key.upper()):
            added[key] = str(exact(raw.get(key.upper(), 10)) - 10)
    return {key: Attribute(key, value) for key, value in added.items()}


def _with_kind(row: Row) -> str:
    """Where the name does not say which kind of a trait it is, a modifier or the notes may."""
    if "(" in row.title:
        return row.title
    kinds = (*(each.name for each in enabled(row.modifiers)), row.local_notes or row.notes)
    kind = row.filled_in(", ".join(filter(None, kinds)))
    return f"{row.title} ({kind})" if kind else row.title
