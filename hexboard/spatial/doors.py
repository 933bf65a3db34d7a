"""Which doors a step goes through."""

import shapely
from msgspec.structs import replace

from hexboard.basics.caches import by_identity
from hexboard.geometry import Direction, Hex
from hexboard.model import Board, Wall
from hexboard.spatial.walls import TOUCH, walls_of


def doors_between(board: Board, one: Hex, other: Hex) -> list[Wall]:
    """Open or shut, between two neighbours. A step through the middle of a double door touches both leaves."""
    if one.distance(other) != 1:
        return []
    start, end = board.layout.centre(one), board.layout.centre(other)
    index = walls_of(board).every
    near = index.owners_of(index.near(start[0] - 1.1, start[1] - 1.1, start[0] + 1.1, start[1] + 1.1))
    doors = {wall.id: wall for wall in near if wall.is_door}
    step = shapely.LineString([start, end])
    return [door for door in doors.values() if shapely.dwithin(shapely.LineString(door.points), step, TOUCH)]


def beyond(board: Board, at: Hex, door: Wall) -> Hex | None:
    """The neighbour on the other side of a door, if a hex is beside it."""
    around = (at.neighbour(way) for way in Direction)
    return next((each for each in around if each in board and door in doors_between(board, at, each)), None)


def has_doors_to_open(board: Board) -> bool:
    return walls_of(board).past_doors is not walls_of(board)


@by_identity(4)
def unlocked(board: Board) -> Board:
    """The same object if no door that is known of is locked."""
    walls = tuple(replace(wall, locked=False) if wall.locked and not wall.secret else wall for wall in board.walls)
    return board if walls == board.walls else replace(board, walls=walls)


def door_name(board: Board, door: Wall) -> str:
    (x, y), (far_x, far_y) = door.points[0], door.points[-1]
    return f"the door at {board.layout.label(board.layout.hex_at(((x + far_x) / 2, (y + far_y) / 2)))}"
