"""DR as it is written, such as "4/2*" or "3 (8 burn)"."""

from __future__ import annotations

import re

from msgspec import Struct

from hexboard.basics.errors import BadInput, shown
from hexboard.systems.kit.notation.damage import damage_type
from hexboard.systems.kit.notation.text import plain

_WRITTEN = re.compile(r"(\d{1,6}) ?(\*?) ?(?:/ ?(\d{1,6}))? ?(\*?) ?(?:\((.+)\))?")
_AGAINST = re.compile(r" ?(\d{1,6}) ?(?:against |vs\.? )?(\D+)")


class Protection(Struct, frozen=True):
    dr: int = 0
    against_crushing: int | None = None  # None is the same
    flexible: bool = False
    against_others: tuple[tuple[str, int], ...] = ()  # by type of damage; "pi" stands for every size of piercing

    @staticmethod
    def parse(written: str) -> Protection:
        wrong = BadInput(f'{shown(written)} is not a DR such as 4, "4/2*" or "3 (8 burn)"')
        if not (found := _WRITTEN.fullmatch(plain(written))):
            raise wrong
        by_type = {"cr": int(found[3])} if found[3] else {}
        for part in found[5].split(",") if found[5] else []:
            if not (against := _AGAINST.fullmatch(part)) or damage_type(against[2]) in by_type:
                raise wrong
            by_type[damage_type(against[2])] = int(against[1])
        return Protection(int(found[1]), by_type.pop("cr", None), bool(found[2] or found[4]), tuple(by_type.items()))

    def __str__(self) -> str:
        crushing = "" if self.against_crushing is None else f"/{self.against_crushing}"
        others = ", ".join(f"{dr} {kind}" for kind, dr in self.against_others)
        return f"{self.dr}{crushing}{'*' if self.flexible else ''}{f' ({others})' if others else ''}"

    def against(self, kind: str) -> int:
        if kind == "cr" and self.against_crushing is not None:
            return self.against_crushing
        if not self.against_others:
            return self.dr
        by_type = dict(self.against_others)
        return by_type.get(kind, by_type.get(kind.rstrip("+-"), self.dr))
