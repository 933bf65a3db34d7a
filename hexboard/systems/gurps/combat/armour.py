"""DR, as it is written, and as it is at each location."""

import re

from msgspec import Struct

from hexboard.basics import section
from hexboard.basics.errors import BadInput, one_of, shown, within
from hexboard.basics.lists import split_table
from hexboard.model import Sheet
from hexboard.systems.gurps.combat.locations import EYE, PARTS, SIDED, TORSO, VITALS, part_of

_WRITTEN = re.compile(r"(\d{1,6})(?:/(\d{1,6}))?(\*?)")
_PLURALS = {"arms": "arm", "hands": "hand", "legs": "leg", "feet": "foot", "eyes": "eye"}


class Protection(Struct, frozen=True):
    dr: int = 0
    against_crushing: int | None = None  # None is the same
    flexible: bool = False

    @staticmethod
    def parse(written: str) -> "Protection":
        """Read "4", "4/2" or "4/2*"."""
        found = _WRITTEN.fullmatch("".join(written.split()))
        if not found:
            raise BadInput(f'{shown(written)} is not a DR such as 4 or "4/2*"')
        return Protection(int(found[1]), None if found[2] is None else int(found[2]), bool(found[3]))

    def __str__(self) -> str:
        crushing = "" if self.against_crushing is None else f"/{self.against_crushing}"
        return f"{self.dr}{crushing}{'*' if self.flexible else ''}"

    def against(self, damage_type: str) -> int:
        return self.against_crushing if damage_type == "cr" and self.against_crushing is not None else self.dr


class Armour(Struct, frozen=True):
    all_over: Protection
    by_location: dict[str, Protection]

    @staticmethod
    def of(sheet: Sheet) -> "Armour":
        pieces = {_PLURALS.get(key, key): Protection.parse(dr) for key, dr in sheet.tables.get("armour", {}).items()}
        return Armour(Protection.parse(str(sheet.values.get("dr", 0))), pieces)

    def at(self, location: str) -> Protection:
        """The torso's covers the vitals, and what is worn all over leaves the eyes bare."""
        for key in (location, part_of(location), TORSO if location == VITALS else ""):
            if key in self.by_location:
                return self.by_location[key]
        return Protection() if location == EYE else self.all_over


def read_dr(value: object) -> int | str:
    """A plain figure stays a number, so that it can be swept."""
    if isinstance(value, str) and ("/" in value or "*" in value):
        return str(Protection.parse(value))
    return section.between(0, 100_000)(value)


def read_armour(value: object) -> dict[str, str]:
    table = split_table(value) if isinstance(value, str) else section.mapping(value)
    found: dict[str, str] = {}
    for written, dr in table.items():
        location = one_of("location", written.replace("_", " "), (*PARTS, *_PLURALS, *SIDED))
        if any(_PLURALS.get(each, each) == _PLURALS.get(location, location) for each in found):
            raise BadInput(f"{shown(written)} is given twice")
        with within(location):
            found[location] = str(read_dr(dr))
    return found
