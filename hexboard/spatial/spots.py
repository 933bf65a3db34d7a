"""Finding the place on a wall that the GM is pointing at."""

import math
from collections.abc import Callable

from msgspec import Struct

from hexboard.geometry import Point
from hexboard.model import Board, Wall
from hexboard.spatial.walls import walls_of


class WallSpot(Struct, frozen=True):
    wall: Wall
    segment: int
    point: Point

    @property
    def ends(self) -> tuple[Point, Point]:
        return self.wall.points[self.segment], self.wall.points[self.segment + 1]


def spot_near(board: Board, point: Point, reach: float, wanted: Callable[[Wall], bool] = bool) -> WallSpot | None:
    spots = (spot_on(wall, point) for wall in _walls_near(board, point, reach) if wanted(wall))
    nearest = min(spots, key=lambda spot: math.dist(spot.point, point), default=None)
    return nearest if nearest and math.dist(nearest.point, point) <= reach else None


def spot_on(wall: Wall, point: Point) -> WallSpot:
    spots = (WallSpot(wall, number, _foot(point, *ends)) for number, ends in enumerate(wall.segments()))
    return min(spots, key=lambda spot: math.dist(spot.point, point))


def joint_near(board: Board, point: Point, reach: float) -> Point | None:
    """The nearest of the walls' own points."""
    joints = (joint for wall in _walls_near(board, point, reach) for joint in wall.points)
    nearest = min(joints, key=lambda joint: math.dist(joint, point), default=None)
    return nearest if nearest and math.dist(nearest, point) <= reach else None


def walls_through(board: Board, joint: Point) -> list[Wall]:
    return [wall for wall in _walls_near(board, joint, 1e-6) if joint in wall.points]


def _walls_near(board: Board, point: Point, reach: float) -> list[Wall]:
    index, (x, y) = walls_of(board).every, point
    owners = index.owners_of(index.near(x - reach, y - reach, x + reach, y + reach))
    return list({wall.id: wall for wall in owners}.values())


def _foot(point: Point, start: Point, end: Point) -> Point:
    across, down = end[0] - start[0], end[1] - start[1]
    share = ((point[0] - start[0]) * across + (point[1] - start[1]) * down) / (across**2 + down**2 or 1)
    return start if share <= 0 else end if share >= 1 else (start[0] + share * across, start[1] + share * down)
