"""The part of the map that a search has needed so far, so that its cost does not depend on the map's size."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from hexboard.geometry import Direction, Hex
from hexboard.pathing.graph import ON_THE_SPOT, graph_of
from hexboard.pathing.walker import Walker
from hexboard.spatial import terrain_under, walls_of

Cells = NDArray[np.intp]


class Window:
    """An axial rectangle of hexes, numbered as cells. No move leaves its rim: the window must grow first."""

    def __init__(self, walker: Walker, qs: range, rs: range) -> None:
        board = walker.board
        corners = [board.layout.hex(c, r) for c in (1, board.columns) for r in (1, board.rows)]
        self.qs = _clipped(qs, [corner.q for corner in corners])
        self.rs = _clipped(rs, [corner.r for corner in corners])
        self.shape = (len(self.qs), len(self.rs))
        self.size = len(self.qs) * len(self.rs)
        self.shifts = np.array([*(d.offset.q * len(self.rs) + d.offset.r for d in Direction), 0], np.intp)
        self._walker = walker
        self._survey()

    @staticmethod
    def around(walker: Walker, hexes: list[Hex], margin: int) -> Window:
        qs, rs = [at.q for at in hexes], [at.r for at in hexes]
        return Window(
            walker, range(min(qs) - margin, max(qs) + margin + 1), range(min(rs) - margin, max(rs) + margin + 1)
        )

    def grown(self) -> Window:
        by = max(8, max(self.shape) // 3)
        qs, rs = self.qs, self.rs
        return Window(self._walker, range(qs.start - by, qs.stop + by), range(rs.start - by, rs.stop + by))

    def part(self, inner: Window) -> tuple[slice, slice]:
        """Where a smaller window lies in this one."""
        q, r = inner.qs.start - self.qs.start, inner.rs.start - self.rs.start
        return slice(q, q + len(inner.qs)), slice(r, r + len(inner.rs))

    def __contains__(self, at: Hex) -> bool:
        return at.q in self.qs and at.r in self.rs

    def cell(self, at: Hex) -> int:
        return (at.q - self.qs.start) * len(self.rs) + at.r - self.rs.start

    def axial(self, cells: Cells) -> tuple[Cells, Cells]:
        q, r = np.divmod(cells, len(self.rs))
        return q + self.qs.start, r + self.rs.start

    def renumbered(self, cells: Cells, old: Window) -> Cells:
        q, r = old.axial(cells)
        return (q - self.qs.start) * len(self.rs) + r - self.rs.start

    def _survey(self) -> None:
        walker = self._walker
        barred = graph_of(walker.tariff).barred
        by_terrain = np.full(256, barred, np.int16)
        for index, price in enumerate(walker.tariff.terrain):
            if price is not None:
                by_terrain[index] = 2 * index
        ground = by_terrain[terrain_under(walker.board, self.qs, self.rs)].ravel()
        for at in (*walker.crowd.allies, *walker.crowd.bodies):
            if at in self and ground[self.cell(at)] != barred:
                ground[self.cell(at)] |= 1
        for at in walker.crowd.foes:
            if at in self:
                ground[self.cell(at)] = barred

        walls = walls_of(walker.board).barred(walker.board.layout, self.qs, self.rs).ravel()
        # By cell and heading, the ground that a move enters.
        self.entered = np.zeros((self.size, ON_THE_SPOT + 1), np.int16)
        for direction in range(ON_THE_SPOT):
            beyond = np.roll(ground, -self.shifts[direction])
            self.entered[:, direction] = np.where(walls >> direction & 1, barred, beyond)
        rim = np.ones(self.shape, bool)
        rim[1:-1, 1:-1] = False
        self.rim = rim.ravel()
        self.entered[self.rim] = barred
        self.barred = barred


def _clipped(wanted: range, on_map: list[int]) -> range:
    """One line of hexes past the map is kept. Nobody can enter it, so there the window never has to grow."""
    return range(max(wanted.start, min(on_map) - 1), min(wanted.stop, max(on_map) + 2))
