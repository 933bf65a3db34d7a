"""How axial hexes map to columns, rows and points."""

import math
from collections.abc import Iterator
from enum import StrEnum
from typing import Any, TypeVar

from numpy.typing import NDArray

from hexboard.basics.errors import one_of
from hexboard.geometry.hexes import Direction, Hex

# In hex widths, x to the right and y down, from the centre of hex [1, 1].
Point = tuple[float, float]

ROW_PITCH = math.sqrt(3) / 2  # between staggered lines of hexes
RADIUS = 1 / math.sqrt(3)  # from a hex's centre to a corner

# The same arithmetic serves one hex and a numpy array of them.
Whole = TypeVar("Whole", int, NDArray[Any])
Real = TypeVar("Real", float, NDArray[Any])


class Layout(StrEnum):
    FLAT = "flat"
    POINTY = "pointy"

    def offset_of(self, q: Whole, r: Whole) -> tuple[Whole, Whole]:
        """Column and row, counted from 1."""
        if self is Layout.FLAT:
            return q + 1, r + q // 2 + 1
        return q + r // 2 + 1, r + 1

    def point_of(self, q: Real, r: Real) -> tuple[Real, Real]:
        if self is Layout.FLAT:
            return q * ROW_PITCH, r + q / 2
        return q + r / 2, r * ROW_PITCH

    def axial_of(self, x: Real, y: Real) -> tuple[Real, Real]:
        """Unrounded axial coordinates."""
        if self is Layout.FLAT:
            return x / ROW_PITCH, y - x / ROW_PITCH / 2
        return x - y / ROW_PITCH / 2, y / ROW_PITCH

    def hex(self, column: int, row: int) -> Hex:
        if self is Layout.FLAT:
            return Hex(column - 1, row - 1 - (column - 1) // 2)
        return Hex(column - 1 - (row - 1) // 2, row - 1)

    def place(self, at: Hex) -> tuple[int, int]:
        return self.offset_of(at.q, at.r)

    def label(self, at: Hex) -> str:
        column, row = self.place(at)
        return f"{column:02}{row:02}" if 0 <= column < 100 and 0 <= row < 100 else f"{column}.{row}"

    def centre(self, at: Hex) -> Point:
        return self.point_of(float(at.q), float(at.r))

    def hex_at(self, point: Point) -> Hex:
        return Hex.nearest(*self.axial_of(*point))

    def corners(self, at: Hex) -> list[Point]:
        """A hex's corners, clockwise. Corners n and n + 1 are the ends of the hexside in direction n."""
        x, y = self.centre(at)
        angles = (math.radians(self.bearing(direction) - 30) for direction in Direction)
        return [(x + RADIUS * math.sin(angle), y - RADIUS * math.cos(angle)) for angle in angles]

    def span(self, left: float, top: float, right: float, bottom: float) -> tuple[range, range]:
        """The columns and rows of every hex that may touch a rectangle."""
        across, down = (ROW_PITCH, 1.0) if self is Layout.FLAT else (1.0, ROW_PITCH)
        return (
            range(math.floor(left / across), math.ceil(right / across) + 2),
            range(math.floor(top / down), math.ceil(bottom / down) + 2),
        )

    def hexes(self, columns: range, rows: range) -> Iterator[Hex]:
        return (self.hex(column, row) for row in rows for column in columns)

    def bearing(self, direction: Direction) -> int:
        """Degrees clockwise from the top of the page."""
        return 60 * direction - (0 if self is Layout.FLAT else 30)

    def facing_name(self, direction: Direction) -> str:
        return _FACINGS[self][direction]

    def facing(self, name: str) -> Direction:
        names = _FACINGS[self]
        return Direction(names.index(one_of(f"facing for {self} hexes", name, names)))

    @property
    def default_facing(self) -> Direction:
        return Direction.N if self is Layout.FLAT else Direction.NE


_FACINGS = {Layout.FLAT: ("N", "NE", "SE", "S", "SW", "NW"), Layout.POINTY: ("NW", "NE", "E", "SE", "SW", "W")}
