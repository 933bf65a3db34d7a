from __future__ import annotations

import re
from collections import Counter
from fractions import Fraction
from functools import cache
from hashlib import blake2b

from msgspec import Struct

from hexboard.basics.errors import BadInput, shown

_WRITTEN = re.compile(r"(\d{1,3})d(\d{1,3})?(?:([+-])(\d{1,4}))?(?:[x×*](\d{1,3}))?")


class Dice(Struct, frozen=True, array_like=True):
    count: int
    sides: int = 6
    plus: int = 0
    times: int = 1

    @staticmethod
    def parse(text: str) -> Dice:
        """Read "3d", "1d+2", "2d12-1" or "6dx2"."""
        found = _WRITTEN.fullmatch("".join(text.lower().replace("−", "-").split()))
        if not found or int(found[1]) < 1 or int(found[2] or 6) < 2 or int(found[5] or 1) < 1:
            raise BadInput(f'{shown(text)} is not a roll such as "1d+2" or "2d6"')
        plus = int(found[3] + found[4]) if found[3] else 0
        return Dice(int(found[1]), int(found[2] or 6), plus, int(found[5] or 1))

    def __str__(self) -> str:
        sides = "" if self.sides == 6 else self.sides
        plus = f"{self.plus:+}" if self.plus else ""
        times = f"×{self.times}" if self.times != 1 else ""
        return f"{self.count}d{sides}{plus}{times}"

    @property
    def totals(self) -> range:
        """Every total that these dice can give."""
        least, most = self.count + self.plus, self.count * self.sides + self.plus
        return range(least * self.times, most * self.times + 1, self.times)

    def faces(self, seed: int, counter: int) -> tuple[int, ...]:
        """Roll number `counter` of a fight. A hash has no state to save, so undo and redo roll the same."""
        digests = (blake2b(b"%d %d %d" % (seed, counter, die), digest_size=8) for die in range(self.count))
        return tuple(int.from_bytes(digest.digest()) % self.sides + 1 for digest in digests)

    def total(self, faces: tuple[int, ...]) -> int:
        return (sum(faces) + self.plus) * self.times

    def odds(self) -> dict[int, Fraction]:
        """The chance of each total."""
        return {(pips + self.plus) * self.times: chance for pips, chance in _odds(self.count, self.sides)}


@cache
def _odds(count: int, sides: int) -> tuple[tuple[int, Fraction], ...]:
    ways = Counter({0: 1})
    for _ in range(count):
        rolled: Counter[int] = Counter()
        for pips, number in ways.items():
            for face in range(1, sides + 1):
                rolled[pips + face] += number
        ways = rolled
    return tuple((pips, Fraction(number, sides**count)) for pips, number in sorted(ways.items()))
