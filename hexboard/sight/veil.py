"""The players' fog at one instant."""

from dataclasses import dataclass
from functools import cached_property

import shapely

from hexboard.basics.caches import by_value
from hexboard.geometry import Point
from hexboard.model import Patch
from hexboard.model.fog import GRAIN
from hexboard.sight.glimpses import Glow
from hexboard.sight.ground import (
    Area,
    Cell,
    area_of,
    cells_under,
    extent_of,
    joined,
    lit_by,
    overlap,
    patches_of,
    sum_of,
    without_slivers,
)
from hexboard.timeline import Ledger


@dataclass(frozen=True)
class Veil:
    """While nothing changes it is the same object.

    Its exact outlines can be slow to work out, and only what the players are shown needs them.
    """

    looks: tuple[Patch, ...]  # the ground that the players' figures see now
    explored: tuple[Ledger[Patch], ...]  # by side
    by_hand: Ledger[Patch]
    lights: tuple[Glow, ...] = ()  # all of them, seen or not. Painters take `glows`
    cells: tuple[Cell, ...] = ()  # its outlines cover only these, if any are given

    def knows(self, point: Point) -> bool:
        (cell,) = cells_under((*point, *point))
        return bool(shapely.intersects_xy(self._known_in(cell), *point))

    def sees(self, point: Point) -> bool:
        """A light that is set in a wall is seen from either side."""
        shapely.prepare(self.lit)
        return bool(shapely.dwithin(self.lit, shapely.Point(point), 4 * GRAIN))

    @cached_property
    def known(self) -> Area:
        return _sum(*map(self._known_in, self.cells or (None,)))

    @cached_property
    def lit(self) -> Area:
        """The part of what is known that is in sight now."""
        return joined(self.lit_parts)

    @cached_property
    def lit_parts(self) -> tuple[Area, ...]:
        """The same in pieces that do not overlap, which is all that a painter needs."""
        return tuple(self._uncovered(sum_of(self.looks, cell), cell) for cell in self.cells or (None,))

    @cached_property
    def glows(self) -> tuple[Glow, ...]:
        """The light that they see."""
        if not self.lights or self.lit.is_empty:
            return ()
        near = (glow for glow in self.lights if overlap(extent_of(glow.patches[0]), self.lit.bounds))
        seen = (Glow(glow.light, patches_of(without_slivers(self.lit & lit_by(glow.patches)))) for glow in near)
        return tuple(glow for glow in seen if glow.patches)

    def _known_in(self, cell: Cell | None) -> Area:
        memories = (area_of(patches, cell) for patches in (*self.explored, self.by_hand))
        return self._uncovered(_sum(*memories), cell)

    def _uncovered(self, area: Area, cell: Cell | None) -> Area:
        covered = area_of(self.by_hand, cell, hidden=True)
        return area if covered.is_empty else area.difference(covered)


@by_value(128)
def _sum(*areas: Area) -> Area:
    """In a standard order, or a drawing would depend on which sums had been made before."""
    return joined(areas).normalize()
