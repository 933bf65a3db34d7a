from hexboard.geometry import Hex
from hexboard.model import Board
from hexboard.spatial import walls_of


def in_sight(board: Board, eye: Hex, target: Hex) -> bool:
    """Whether no wall or closed door touches the line between the two centres."""
    return not walls_of(board).opaque.touches(board.layout.centre(eye), board.layout.centre(target))
