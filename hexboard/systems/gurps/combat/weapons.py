"""Weapons as GURPS reads them."""

from __future__ import annotations

import re

from msgspec import Struct

from hexboard.basics.errors import BadInput, one_of, shown
from hexboard.basics.section import between, positive, text
from hexboard.dice import Dice
from hexboard.model import Weapon
from hexboard.systems.declared import Field

DAMAGE_TYPES = ("cr", "cut", "imp", "pi-", "pi", "pi+", "pi++", "burn", "cor", "tox", "fat")
_DAMAGE = re.compile(r"(?P<dice>.*?[\dd])\s*(?:\((?P<divisor>\d{1,3})\))?\s*(?P<type>(?!d$)[a-z]{2,}[+-]{0,2})?")
_REACH = re.compile(r"(c|\d{1,2})(?:-(\d{1,2}))?")


class Damage(Struct, frozen=True):
    dice: Dice
    type: str = "cr"
    armour_divisor: int = 1

    @staticmethod
    def parse(written: str) -> Damage:
        found = _DAMAGE.fullmatch(written.strip().lower().replace("−", "-")) if len(written) < 60 else None
        if not found:
            raise BadInput(f'{shown(written)} is not damage such as "1d+2 cut"')
        kind = one_of("damage type", found["type"] or "cr", DAMAGE_TYPES)
        return Damage(Dice.parse(found["dice"]), kind, int(found["divisor"] or 1) or 1)

    def __str__(self) -> str:
        return f"{self.dice}{f'({self.armour_divisor})' if self.armour_divisor > 1 else ''} {self.type}"


def parse_reach(written: str) -> frozenset[int]:
    """Read "1", "C,1" or "1-3". C, the same hex, is 0."""
    yards: set[int] = set()
    for part in "".join(written.lower().replace("*", "").replace("–", "-").split()).split(","):
        found = _REACH.fullmatch(part)
        nearest = int(found[1].replace("c", "0")) if found else 0
        if not found or int(found[2] or nearest) < nearest:
            raise BadInput(f'{shown(written)} is not a reach such as "1", "C,1" or "1-3"')
        yards.update(range(nearest, int(found[2] or nearest) + 1))
    return frozenset(yards)


class Arms(Struct, frozen=True):
    """A weapon with every default filled in."""

    name: str
    skill: int
    damage: Damage
    reach: frozenset[int]
    parry: int | None  # None is the usual share of its skill; 0 cannot parry
    range: int = 0  # above 0 it is a ranged weapon
    half_range: int = 0
    accuracy: int = 0
    shots: int = 1
    reload: int = 1
    loaded: int = 1

    @staticmethod
    def of(weapon: Weapon, st: int, dx: int) -> Arms:
        scores = {key: int(value) for key, value in weapon.scores.items()}
        shots = scores.get("shots", 1)
        return Arms(
            weapon.name,
            scores.get("skill", dx),
            Damage.parse(weapon.words["damage"]) if "damage" in weapon.words else _punch(st),
            parse_reach(weapon.words.get("reach", "1")),
            scores.get("parry"),
            scores.get("range", 0),
            scores.get("half_range", 0),
            scores.get("accuracy", 0),
            shots,
            scores.get("reload", 1),
            min(shots, scores.get("loaded", shots)),
        )

    @staticmethod
    def fists(st: int, dx: int) -> Arms:
        return Arms("Punch", dx, _punch(st), frozenset({0, 1}), None)

    def __str__(self) -> str:
        reach = ",".join(str(yards or "C") for yards in sorted(self.reach))
        extent = f"Acc {self.accuracy} · {self.range} yd" if self.range else f"reach {reach}"
        return f"{self.name} {self.skill} · {self.damage} · {extent}"


def _punch(st: int) -> Damage:
    """Thrust less one. Thrust gains a pip for every two points of ST, and four pips make a die."""
    pips = (min(st, 40) - 1) // 2 - 6 + max(st - 40, 0) * 2 // 5
    dice = 1 + max(0, (pips + 1) // 4)
    return Damage(Dice(min(dice, 999), 6, pips - 4 * (dice - 1) - 1))


def _damage(value: object) -> str:
    Damage.parse(text(value))
    return text(value)


def _reach(value: object) -> str:
    written = str(value) if type(value) is int else text(value)
    parse_reach(written)
    return written


WEAPON_FIELDS = (
    Field("skill", "Skill", between(0, 100), "as DX"),
    Field("damage", "Damage", _damage, "a punch", "Such as 1d+2 cut, or 2d(2) pi with an armour divisor"),
    Field("reach", "Reach", _reach, "1", "Such as 1, C,1 or 1-3"),
    Field("parry", "Parry", between(0, 100), "by skill", "0 cannot parry"),
    Field("range", "Range", positive, "melee", "In yards. A weapon with a range is shot or thrown"),
    Field("half_range", "½D", positive, "none", "Damage is halved from this many yards"),
    Field("accuracy", "Acc", between(0, 100), "0"),
    Field("shots", "Shots", between(1, 10_000), "1", "Between reloads"),
    Field("reload", "Reload", between(1, 100), "1", "The Ready actions that a reload takes"),
    Field("loaded", "Loaded", between(0, 10_000), "full", "The shots in it when the fight starts"),
)
