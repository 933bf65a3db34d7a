"""How damage and reach are written, under any rules. Each piece parses and prints itself."""

from __future__ import annotations

import re

from msgspec import Struct

from hexboard.basics.errors import BadInput, one_of, shown
from hexboard.dice import Dice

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
