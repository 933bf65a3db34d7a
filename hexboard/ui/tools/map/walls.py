"""Drawing walls, moving their points, and rubbing them out."""

import math
from functools import partial
from typing import ClassVar

import shapely
from PySide6.QtGui import QPainter

from hexboard.engine import wall_edits
from hexboard.geometry import Point
from hexboard.model import Wall
from hexboard.render.ink import INK
from hexboard.render.shapes import extent, point_of
from hexboard.spatial import walls_of
from hexboard.spatial.outlines import along_sides, nearest_corner
from hexboard.spatial.spots import joint_near, spot_near, walls_through
from hexboard.ui.board.tool import Pointer
from hexboard.ui.board.view import BoardView
from hexboard.ui.tools.map.base import MapTool, Modes, Stroke, paint_handle, paint_line, reach, snapped
from hexboard.ui.tools.map.chain import Chain

STRAIGHT, HEXSIDES, FREEHAND, POINTS, ERASE = "Straight", "Hexsides", "Freehand", "Points", "Erase"
_MOST_HANDLES = 1500  # more than this cannot be told apart


class WallTool(MapTool):
    modes: ClassVar[Modes] = {
        STRAIGHT: ("Drag a wall, or click point by point", "Ctrl does not snap"),
        HEXSIDES: ("Drag along the sides of hexes",),
        FREEHAND: ("Drag to draw",),
        POINTS: ("Drag a point", "Drag a wall to add one", "Shift-click removes one", "Ctrl does not snap"),
        ERASE: ("Click or drag over pieces of wall", "Shift erases whole walls"),
    }

    def press(self, pointer: Pointer) -> None:
        view = self.view
        if self.mode == STRAIGHT:
            view.begin(Chain(view, pointer, partial(snapped, view), partial(_add, view)))
        elif self.mode == POINTS:
            self._take_point(pointer)
        else:
            view.begin({HEXSIDES: _Tracing, FREEHAND: _Sketching, ERASE: _Erasing}[self.mode](view, pointer))

    def paint(self, painter: QPainter) -> None:
        view, pointer = self.view, self.view.pointer
        if self.mode == POINTS:
            index = walls_of(view.board).every
            ends = index.segments[index.near(*extent(view.visible_area()))].reshape(-1, 2)
            for x, y in ends.tolist() if len(ends) <= _MOST_HANDLES else ():
                paint_handle(painter, view, (x, y), lit=False)
        if pointer is None:
            return
        point = point_of(pointer.place)
        spot = spot_near(view.board, point, reach(view))
        if self.mode == STRAIGHT:
            paint_handle(painter, view, snapped(view, pointer))
        elif self.mode == HEXSIDES:
            paint_handle(painter, view, nearest_corner(view.board.layout, point))
        elif self.mode == POINTS and spot:
            paint_handle(painter, view, joint_near(view.board, point, reach(view)) or spot.point)
        elif self.mode == ERASE and spot:
            paint_line(painter, spot.wall.points if pointer.shift else spot.ends, INK.hurt, 7)

    def _take_point(self, pointer: Pointer) -> None:
        view, point = self.view, point_of(pointer.place)
        joint = joint_near(view.board, point, reach(view))
        if pointer.shift:
            if joint:
                self.document.edit("Remove a point", lambda now: wall_edits.remove_point(now, joint))
        elif joint:
            view.begin(_Pulling(view, pointer, walls_through(view.board, joint), joint))
        elif spot := spot_near(view.board, point, reach(view)):
            view.begin(_Pulling(view, pointer, [wall_edits.with_point_added(spot)], spot.point))


def _add(view: BoardView, points: list[Point]) -> None:
    view.document.edit("Draw a wall", lambda now: wall_edits.add_wall(now, Wall(0, tuple(points))))


class _Tracing(Stroke):
    def __init__(self, view: BoardView, start: Pointer) -> None:
        super().__init__(view)
        self._points = [nearest_corner(view.board.layout, point_of(start.place))]

    def follow(self, pointer: Pointer) -> None:
        layout = self.view.board.layout
        for corner in along_sides(layout, self._points[-1], nearest_corner(layout, point_of(pointer.place))):
            if self._points[-2:-1] == [corner]:  # going back rubs out
                self._points.pop()
            else:
                self._points.append(corner)

    def finish(self) -> None:
        _add(self.view, self._points)

    def paint(self, painter: QPainter) -> None:
        paint_line(painter, self._points)


class _Sketching(Stroke):
    def __init__(self, view: BoardView, start: Pointer) -> None:
        super().__init__(view)
        self._points = [point_of(start.place)]

    def follow(self, pointer: Pointer) -> None:
        self._points.append(point_of(pointer.place))

    def finish(self) -> None:
        near = reach(self.view)
        # A hand shakes by a pixel or two, and never quite meets the wall that it is aiming for.
        points = [(x, y) for x, y in shapely.LineString(self._points).simplify(near / 5).coords]
        if len(points) > 3 and math.dist(points[0], points[-1]) < near:
            points[-1] = points[0]
        for end in (0, -1):
            if spot := spot_near(self.view.board, points[end], near):
                points[end] = spot.point
        _add(self.view, points)

    def paint(self, painter: QPainter) -> None:
        paint_line(painter, self._points)


class _Pulling(Stroke):
    """Every wall that meets at the point follows it, so a door stays in its wall."""

    def __init__(self, view: BoardView, start: Pointer, walls: list[Wall], point: Point) -> None:
        super().__init__(view)
        self._start: Pointer | None = start
        self._walls, self._point, self._to = walls, point, point

    def follow(self, pointer: Pointer) -> None:
        if self._start is None or pointer.dragged_from(self._start):
            self._start, self._to = None, snapped(self.view, pointer)

    def finish(self) -> None:
        walls = [wall for wall in self._moved() if wall not in self.view.board.walls]
        self.document.edit("Move a point", lambda now: wall_edits.reshape(now, walls))

    def paint(self, painter: QPainter) -> None:
        for wall in self._moved():
            paint_line(painter, wall.points)
        paint_handle(painter, self.view, self._to)

    def _moved(self) -> list[Wall]:
        return wall_edits.with_point_moved(self._walls, self._point, self._to)


class _Erasing(Stroke):
    def __init__(self, view: BoardView, start: Pointer) -> None:
        super().__init__(view)
        self._last, self._whole = point_of(start.place), start.shift
        self._segments: dict[Wall, set[int]] = {}
        self.follow(start)

    def follow(self, pointer: Pointer) -> None:
        (x, y), self._last = self._last, point_of(pointer.place)
        near = reach(self.view)
        # A quick hand jumps over walls, so look all along the way.
        looks = math.ceil(math.dist((x, y), self._last) / near) or 1
        for share in (n / looks for n in range(1, looks + 1)):
            point = x + share * (self._last[0] - x), y + share * (self._last[1] - y)
            if spot := spot_near(self.view.board, point, near):
                erased = range(len(spot.wall.points) - 1) if self._whole else [spot.segment]
                self._segments.setdefault(spot.wall, set()).update(erased)

    def finish(self) -> None:
        self.document.edit("Erase walls", lambda now: wall_edits.erase(now, self._segments))

    def paint(self, painter: QPainter) -> None:
        for wall, segments in self._segments.items():
            for number in segments:
                paint_line(painter, wall.points[number : number + 2], INK.hurt, 7)
