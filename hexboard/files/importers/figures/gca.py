"""Sheets from GURPS Character Assistant 5."""

import math
import re
from collections.abc import Iterator
from fractions import Fraction
from xml.etree.ElementTree import Element

from hexboard.basics.errors import BadInput, shown, within
from hexboard.basics.exact import ZERO, exact
from hexboard.files.importers.figures.attacks import Attack, Origin, leading
from hexboard.files.importers.figures.character import Character, Trait, encumbrance_level, loaded_move
from hexboard.files.importers.imported import ImportedFigures
from hexboard.files.importers.source import Source

_SCORES = {"st": "ST", "dx": "DX", "iq": "IQ", "ht": "HT", "hp": "Hit Points", "fp": "Fatigue Points"}
_ORIGINS = {"attributes": Origin.BODY, "skills": Origin.BODY, "spells": Origin.SPELL, "equipment": Origin.EQUIPPED}
_TRAIT_LISTS = ("advantages", "perks", "disadvantages", "features", "templates")


class GcaSheet(ImportedFigures):
    name = "GCA5 character sheet"
    suffixes = (".gca5",)

    @staticmethod
    def recognises(source: Source) -> bool:
        return source.xml is not None and _plain(source.xml.tag) == "gca5"

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        assert source.xml is not None
        for element in source.xml.iter():
            element.tag = _plain(element.tag)
        sheets = source.xml.findall("character")
        if not sheets or sheets[0].find("traits/attributes/trait") is None:
            raise BadInput("this file holds no character with attributes")
        self._sheet = sheet = sheets[0]
        self._written = {
            _text(each, "name"): _text(each, "score") for each in sheet.iterfind("traits/attributes/trait")
        }
        self._character = character = Character(source, _text(sheet, "name"))
        if len(sheets) > 1:
            character.note(f"Only the first of the file's {len(sheets)} characters is read")
        character.take_portrait(_text(sheet, "vitals/portraitimage"))
        if _text(sheet, "vitals/portraitfile") and not source.pictures:
            character.note("The portrait is a separate file: drop it on the token")
        self._read_scores()
        self._read_armour()
        character.take_traits(list(self._traits()), math.floor(self._score("Size Modifier") or 0))
        self.party = character.party(list(self._attacks()))

    def _score(self, name: str) -> Fraction | None:
        with within(name):
            return _number(self._written[name]) if self._written.get(name) else None

    def _read_scores(self) -> None:
        scores, note = self._character.scores, self._character.note
        for key, name in (*_SCORES.items(), ("base_move", "Basic Speed")):
            if (score := self._score(name)) is None:
                note(f"The sheet has no {name}, so the usual is taken")
            else:
                scores[key] = score if key == "base_move" else math.floor(score)
        with within("Encumbrance Penalty"):
            level = encumbrance_level(abs(self._score("Encumbrance Penalty") or ZERO))
        if level:
            note(f"Move and Dodge are cut for encumbrance level {level}, going by the sheet's Encumbrance Penalty")
        # The sheet's own table of Moves includes Enhanced Move, which Hexboard adds for itself.
        if (move := self._score("Basic Move")) is not None:
            scores["move"] = loaded_move(move, level)
        if (dodge := self._score("Dodge")) is not None:
            scores["dodge"] = max(1, math.floor(dodge) - level)
        if air_move := self._score("Basic Air Move"):
            scores["air_move"] = loaded_move(air_move, level)
        if bonus := self._score("DB"):
            note(f"The defences are as on the sheet, which keeps DB {bonus} apart from them")

    def _read_armour(self) -> None:
        torso = (each for each in self._sheet.iterfind("body/bodyitem") if _text(each, "name") == "Torso")
        written = next((_text(each, "dr") or "0" for each in torso), None)
        if written is None:
            self._character.note("The sheet has no torso, so DR is taken as 0")
            return
        # Layers may be written as a sum, and a layer as its better and its worse DR.
        dr = self._character.scores["dr"] = sum(leading(layer) or 0 for layer in written.split("+"))
        if not re.fullmatch(r"\d+\*?", written):
            self._character.note(f"DR {dr} is used against everything, though the sheet has {shown(written)}")

    def _traits(self) -> Iterator[Trait]:
        for trait in (each for kind in _TRAIT_LISTS for each in self._sheet.iterfind(f"traits/{kind}/trait")):
            name = _title(trait)
            with within(name):
                levels = _number(_text(trait, "level") or "0")
            in_halves = any("0.5" in (each.text or "") for each in trait.iter("levelnames"))
            if name.startswith("Enhanced Move (Ground") and (stored := self._score("Enhanced Ground Move")):
                yield Trait(name, stored)
            else:
                yield Trait(name, levels / 2 if in_halves else levels)

    def _attacks(self) -> Iterator[Attack]:
        worn = self._loadout()
        for group in self._sheet.iterfind("traits/*"):
            for trait in group.iterfind("trait"):
                origin = _ORIGINS.get(group.tag, Origin.TRAIT)
                if origin is Origin.EQUIPPED and worn is not None and trait.get("idkey") not in worn:
                    origin = Origin.STOWED
                for mode in trait.iterfind("attackmodes/attackmode"):
                    attack = _attack(_title(trait), origin, mode)
                    # Talents and senses have modes too, and so has a bite that a skill has taken over.
                    if attack.reach or attack.ranged:
                        yield attack

    def _loadout(self) -> set[str | None] | None:
        """The keys of what is carried now. None if that is everything."""
        current = _text(self._sheet, "currentloadout")
        for loadout in self._sheet.iterfind("loadouts/loadout"):
            if _text(loadout, "name") == current:
                self._character.note(f"Only what is in the loadout {shown(current)} counts as equipped")
                return {item.get("idkey") for item in loadout.iterfind("items/item")}
        return None


def _attack(owner: str, origin: Origin, mode: Element) -> Attack:
    def stored(name: str) -> str:
        return _text(mode, f"char{name}")

    divisor = f"({stored('armordivisor')})" if stored("armordivisor") not in ("", "1") else ""
    return Attack(
        owner,
        _text(mode, "name"),
        origin,
        leading(stored("skillscore")) or 0,
        f"{stored('damage')}{divisor} {stored('damtype')}",
        ranged=bool(stored("rangemax")) and not stored("reach"),
        reach=stored("reach"),
        parry=stored("parryscore"),
        block=stored("blockscore"),
        range=f"{stored('rangehalfdam')}/{stored('rangemax')}",
        accuracy=stored("acc"),
        shots=stored("shots"),
    )


def _number(written: str) -> Fraction:
    """Windows may have been set to a decimal comma."""
    return exact(written.replace(",", "."))


def _title(trait: Element) -> str:
    name, kind = _text(trait, "name"), _text(trait, "nameext")
    return f"{name} ({kind})" if kind else name


def _text(element: Element, path: str) -> str:
    return element.findtext(path, "").strip()


def _plain(tag: str) -> str:
    return tag.rpartition("}")[2]
