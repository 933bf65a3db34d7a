"""Whether a body of several hexes lies across a wall, for one place or for a whole block of them."""

import numpy as np
from numpy.typing import NDArray

from hexboard.geometry import Direction, Hex, Layout
from hexboard.model import Board
from hexboard.model.bodies import HEAD, Body, joints, turned
from hexboard.spatial.walls import Walls, walls_of


def wall_through(board: Board, body: Body, at: Hex, facing: Direction) -> bool:
    return lies_across(walls_of(board), board.layout, body, at, facing)


def lies_across(walls: Walls, layout: Layout, body: Body, at: Hex, facing: Direction) -> bool:
    return any(walls.bar(layout, at + part, way) for part, way in joints(body, facing))


def length_of(body: Body) -> int:
    """How far it extends from its head."""
    return max(HEAD.distance(part) for part in body)


def fitting(body: Body, clear: NDArray[np.bool_], walls: NDArray[np.uint8]) -> NDArray[np.bool_]:
    """By the head's [q, r, facing], whether a body is all on clear ground with no wall through it.

    The arguments go `length_of(body)` further than the result on every side.
    """
    margin = length_of(body)
    across, down = clear.shape[0] - 2 * margin, clear.shape[1] - 2 * margin

    def under(part: Hex) -> tuple[slice, slice]:
        return slice(margin + part.q, margin + part.q + across), slice(margin + part.r, margin + part.r + down)

    unwalled = [walls >> way & 1 == 0 for way in range(3)] if walls.any() else []
    fits = np.ones((6, across, down), bool)
    for facing in Direction:
        for part in turned(body, facing):
            fits[facing] &= clear[under(part)]
        for part, way in joints(body, facing) if unwalled else ():
            fits[facing] &= unwalled[way][under(part)]
    return fits.transpose(1, 2, 0)
