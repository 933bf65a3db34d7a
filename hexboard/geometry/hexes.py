"""Axial hexes and the six directions. Nothing here depends on the map's orientation."""

from __future__ import annotations

from collections.abc import Iterator
from enum import IntEnum, StrEnum

from msgspec import Struct

from hexboard.basics.caches import by_value


class Arc(StrEnum):
    FRONT = "front"
    SIDE = "side"
    BACK = "back"


class Direction(IntEnum):
    """The six directions, clockwise. The names fit flat-topped hexes; `Layout.facing_name` gives the ones to show."""

    N = 0
    NE = 1
    SE = 2
    S = 3
    SW = 4
    NW = 5

    def turned(self, hexsides: int) -> Direction:
        return _DIRECTIONS[(self + hexsides) % 6]

    def hexsides_to(self, other: Direction) -> int:
        """The shortest turn, from −2 (left) to 3."""
        return (other - self + 2) % 6 - 2

    @property
    def offset(self) -> Hex:
        return _OFFSETS[self]


class Hex(Struct, frozen=True, array_like=True, order=True, gc=False):
    q: int
    r: int

    def __add__(self, other: Hex) -> Hex:
        return Hex(self.q + other.q, self.r + other.r)

    def __sub__(self, other: Hex) -> Hex:
        return Hex(self.q - other.q, self.r - other.r)

    def neighbour(self, direction: Direction) -> Hex:
        return self + _OFFSETS[direction]

    def distance(self, other: Hex) -> int:
        q, r = self.q - other.q, self.r - other.r
        return (abs(q) + abs(r) + abs(q + r)) // 2

    def rotated(self, hexsides: int) -> Hex:
        """This offset, turned clockwise about the origin."""
        q, r = self.q, self.r
        for _ in range(hexsides % 6):
            q, r = -r, q + r
        return Hex(q, r)

    def within(self, radius: int) -> Iterator[Hex]:
        for q in range(-radius, radius + 1):
            for r in range(max(-radius, -q - radius), min(radius, radius - q) + 1):
                yield Hex(self.q + q, self.r + r)

    def ring(self, radius: int) -> Iterator[Hex]:
        if not radius:
            yield self
        for side in _DIRECTIONS:
            out, along = side.offset, side.turned(2).offset
            for n in range(radius):
                yield Hex(self.q + out.q * radius + along.q * n, self.r + out.r * radius + along.r * n)

    def line_to(self, other: Hex) -> list[Hex]:
        """The hexes under the straight line, both ends included."""
        length = self.distance(other)
        # The nudge keeps a line that runs along hexsides on one side of them.
        q, r = self.q + 1e-6, self.r + 2e-6
        span = other - self
        shares = (n / length for n in range(1, length + 1))
        return [self, *(Hex.nearest(q + span.q * share, r + span.r * share) for share in shares)]

    def directions_to(self, other: Hex) -> tuple[Direction, ...]:
        """The direction that points most nearly at `other`, or both where it lies between two."""
        return _directions_along(other - self)

    def arc_of(self, other: Hex, facing: Direction) -> Arc:
        """Where `other` lies for a figure here: front up to 90° from its facing, side up to 150°."""
        # Whole numbers throughout, since many hexes lie exactly on a boundary.
        bearing = other - self
        ahead = twice_dot(_OFFSETS[facing], bearing)
        if ahead >= 0:
            return Arc.FRONT
        return Arc.SIDE if 2 * ahead * ahead <= 3 * twice_dot(bearing, bearing) else Arc.BACK

    @staticmethod
    def nearest(q: float, r: float) -> Hex:
        s = -q - r
        whole_q, whole_r, whole_s = round(q), round(r), round(s)
        off_q, off_r, off_s = abs(whole_q - q), abs(whole_r - r), abs(whole_s - s)
        if off_q > off_r and off_q > off_s:
            whole_q = -whole_r - whole_s
        elif off_r > off_s:
            whole_r = -whole_q - whole_s
        return Hex(whole_q, whole_r)


def twice_dot(a: Hex, b: Hex) -> int:
    """Twice the dot product, in square hex widths, which is always a whole number."""
    return 2 * (a.q * b.q + a.r * b.r) + a.q * b.r + a.r * b.q


@by_value(1024)
def _directions_along(bearing: Hex) -> tuple[Direction, ...]:
    scores = [twice_dot(offset, bearing) for offset in _OFFSETS]
    best = max(scores)
    return tuple(direction for direction in _DIRECTIONS if scores[direction] == best)


_DIRECTIONS = tuple(Direction)
_OFFSETS = (Hex(0, -1), Hex(1, -1), Hex(1, 0), Hex(0, 1), Hex(-1, 1), Hex(-1, 0))
