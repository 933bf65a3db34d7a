"""Walls, as they bear on a blow."""

from collections.abc import Callable

from hexboard.basics.caches import by_identity, by_value
from hexboard.geometry import Hex
from hexboard.model import Board
from hexboard.spatial import walls_of


def wall_between(board: Board, at: Hex, other: Hex) -> bool:
    """Whether a wall that bars steps touches the line between their centres."""
    return bool(board.walls) and _judge_of(board)(at, other)


@by_identity(2)
def _judge_of(board: Board) -> Callable[[Hex, Hex], bool]:
    @by_value(4096)
    def touches(at: Hex, other: Hex) -> bool:
        return walls_of(board).solid.touches(board.layout.centre(at), board.layout.centre(other))

    return touches
