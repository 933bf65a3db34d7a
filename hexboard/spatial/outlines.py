"""Lines that follow the hexes: their corners, their sides, and the edge of an area."""

import math

from hexboard.geometry import RADIUS, Direction, Layout, Point
from hexboard.model.annotations import Shape, Template


def tidy(point: Point) -> Point:
    """A point rounded, so that a corner is the same whichever of its hexes it was worked out from."""
    return round(point[0], 9) + 0.0, round(point[1], 9) + 0.0


def nearest_corner(layout: Layout, point: Point) -> Point:
    return tidy(min(layout.corners(layout.hex_at(point)), key=lambda corner: math.dist(corner, point)))


def nearest_side(layout: Layout, point: Point) -> tuple[Point, Point]:
    first, second, *_ = sorted(layout.corners(layout.hex_at(point)), key=lambda corner: math.dist(corner, point))
    return tidy(first), tidy(second)


def nearest_mark(layout: Layout, point: Point) -> Point:
    """The nearest corner of a hex, or middle of a hexside."""
    corner, other = nearest_side(layout, point)
    middle = tidy(((corner[0] + other[0]) / 2, (corner[1] + other[1]) / 2))
    return min(corner, middle, key=lambda mark: math.dist(mark, point))


def along_sides(layout: Layout, start: Point, end: Point) -> list[Point]:
    """The corners that lead from one corner to another, without the first."""
    path = [start]
    while math.dist(here := path[-1], end) > RADIUS / 2:
        # Three of the six spokes from a corner end at corners. The others end at the middles of hexes.
        spokes = [(here[0] + x, here[1] + y) for x, y in layout.corners(layout.hex(1, 1))]
        onward = [spoke for spoke in spokes if math.dist(spoke, layout.centre(layout.hex_at(spoke))) > RADIUS / 2]
        path.append(nearest_corner(layout, min(onward, key=lambda spoke: math.dist(spoke, end))))
    return path[1:]


def outline_of(layout: Layout, template: Template) -> list[Point]:
    """The corners round a template, found by walking its edge so that a wide one costs little."""
    covers = set(template.hexes()).__contains__ if template.shape is Shape.LINE else template.covers
    start = template.to, max(Direction, key=lambda way: template.at.distance(template.to.neighbour(way)))
    (at, side), corners = start, list[Point]()
    while not corners or (at, side) != start:
        corners.append(layout.corners(at)[side])
        ahead = at.neighbour(side.turned(1))
        at, side = (ahead, side.turned(-1)) if covers(ahead) else (at, side.turned(1))
    return corners
