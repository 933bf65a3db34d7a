"""The map: its size, terrain and walls."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from enum import StrEnum
from fractions import Fraction
from itertools import pairwise

from msgspec import Struct

from hexboard.basics.exact import ONE, ZERO
from hexboard.geometry import RADIUS, ROW_PITCH, Hex, Layout, Point
from hexboard.model.artwork import Artwork

CHUNK = 32  # hexes along a side of one block of terrain
PATTERNS = ("hatch", "waves", "dots", "cross")  # these tell terrain apart without colour
_CHUNKS_ACROSS = 1024
_OPEN_CHUNK = bytes(CHUNK * CHUNK)


class Terrain(Struct, frozen=True, omit_defaults=True):
    """A kind of ground. Where the rule file prices a kind of this name, its price is used."""

    name: str
    colour: str = ""  # none is the paper's own
    pattern: str = ""
    times: Fraction = ONE
    plus: Fraction = ZERO
    blocked: bool = False
    cover: int = 0


STANDARD_TERRAIN = (
    Terrain("open"),
    Terrain("rough", "#b5c99a", "hatch", times=Fraction(2)),
    Terrain("severe", "#a7c8dc", "waves", times=Fraction(3)),
    Terrain("blocked", "#6f6b63", blocked=True),
)


class WallKind(StrEnum):
    WALL = "wall"
    DOOR = "door"
    WINDOW = "window"


class Wall(Struct, frozen=True, omit_defaults=True):
    id: int
    points: tuple[Point, ...]
    kind: WallKind = WallKind.WALL
    open: bool = False
    secret: bool = False

    @property
    def bars_steps(self) -> bool:
        return not self.open

    @property
    def bars_sight(self) -> bool:
        return not self.open and self.kind is not WallKind.WINDOW

    def segments(self) -> Iterator[tuple[Point, Point]]:
        return pairwise(self.points)


class Board(Struct, frozen=True, omit_defaults=True):
    columns: int
    rows: int
    layout: Layout = Layout.FLAT
    terrains: tuple[Terrain, ...] = ()
    # A byte a hex, indexing `terrains`, row by row in blocks. A missing block is all open.
    chunks: dict[int, bytes] = {}
    walls: tuple[Wall, ...] = ()
    artwork: Artwork | None = None

    @staticmethod
    def blank(columns: int, rows: int, layout: Layout = Layout.FLAT) -> Board:
        return Board(columns, rows, layout, STANDARD_TERRAIN)

    def __contains__(self, at: Hex) -> bool:
        column, row = self.layout.place(at)
        return 1 <= column <= self.columns and 1 <= row <= self.rows

    def terrain_index(self, at: Hex) -> int:
        key, place = self._slot(at)
        return self.chunks.get(key, _OPEN_CHUNK)[place]

    def terrain_at(self, at: Hex) -> Terrain:
        return self.terrains[self.terrain_index(at)]

    def painted(self, hexes: Iterable[Hex], terrain: int) -> dict[int, bytes]:
        """The blocks that painting these hexes would change."""
        touched: dict[int, bytearray] = {}
        for at in hexes:
            if at in self:
                key, place = self._slot(at)
                if key not in touched:
                    touched[key] = bytearray(self.chunks.get(key, _OPEN_CHUNK))
                touched[key][place] = terrain
        return {key: bytes(new) for key, new in touched.items() if new != self.chunks.get(key, _OPEN_CHUNK)}

    def bounds(self) -> tuple[float, float, float, float]:
        """Left, top, right and bottom of the whole map."""
        if self.layout is Layout.FLAT:
            stagger = 0.5 if self.columns > 1 else 0
            return -RADIUS, -0.5, (self.columns - 1) * ROW_PITCH + RADIUS, self.rows - 0.5 + stagger
        stagger = 0.5 if self.rows > 1 else 0
        return -0.5, -RADIUS, self.columns - 0.5 + stagger, (self.rows - 1) * ROW_PITCH + RADIUS

    def _slot(self, at: Hex) -> tuple[int, int]:
        column, row = self.layout.place(at)
        across, x = divmod(column - 1, CHUNK)
        down, y = divmod(row - 1, CHUNK)
        return chunk_key(across, down), y * CHUNK + x


def chunk_key(across: int, down: int) -> int:
    return down * _CHUNKS_ACROSS + across
