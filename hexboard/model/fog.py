"""What the players have seen, and what the GM has shown them or kept from them."""

from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from hexboard.geometry import Point
from hexboard.model.orders import FigureId

SIGHT_RANGES = range(1, 301)  # in hexes


class Fog(Struct, frozen=True, omit_defaults=True):
    on: bool = False
    players: tuple[str, ...] = ()  # their sides
    sight: int = 60  # how far a figure sees. It keeps the cost of a look apart from the map's size


class Patch(Struct, frozen=True, omit_defaults=True):
    """A piece of ground, in the same points as walls."""

    outline: tuple[Point, ...]
    holes: tuple[tuple[Point, ...], ...] = ()
    hides: bool = False

    def shifted(self, by: Point) -> "Patch":
        outline, *holes = (tuple((x + by[0], y + by[1]) for x, y in ring) for ring in (self.outline, *self.holes))
        return Patch(outline, tuple(holes), self.hides)


class Knowledge(Struct, frozen=True):
    explored: dict[str, tuple[Patch, ...]] = {}  # by side
    by_hand: tuple[Patch, ...] = ()  # a later one overrules an earlier
    # The times at which the players lost sight of a figure and found it again, by turns
    lost: dict[FigureId, tuple[Fraction, ...]] = {}

    def is_lost(self, figure: FigureId) -> bool:
        return len(self.lost.get(figure, ())) % 2 == 1

    def shifted(self, by: Point) -> "Knowledge":
        """For a map whose contents have moved."""
        explored = {side: tuple(each.shifted(by) for each in patches) for side, patches in self.explored.items()}
        return replace(self, explored=explored, by_hand=tuple(each.shifted(by) for each in self.by_hand))
