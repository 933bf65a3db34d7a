"""A line of points put down click by click, for a wall or a polygon."""

import math
from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

from hexboard.geometry import Point
from hexboard.render.shapes import point_of
from hexboard.ui.board.callouts import Callout
from hexboard.ui.board.tool import Pointer, Tool
from hexboard.ui.board.view import BoardView
from hexboard.ui.tools.map.base import paint_handle, paint_line, reach


class Chain(Tool):
    cursor = Qt.CursorShape.CrossCursor
    scrolls_at_edges = True

    def __init__(
        self,
        view: BoardView,
        start: Pointer,
        snap: Callable[[Pointer, Sequence[Point]], Point],
        done: Callable[[list[Point]], object],
        *,
        closed: bool = False,
    ) -> None:
        super().__init__(view)
        self._snap, self._done, self._closed = snap, done, closed
        self._points = [snap(start, ())]
        self._next = self._points[0]
        self._first_press: Pointer | None = start

    @property
    def hints(self) -> list[str]:
        return ["Click for each point", "Double-click or Enter finishes", "Backspace takes one back", "Esc cancels"]

    def move(self, pointer: Pointer) -> None:
        closing = len(self._points) > 2 and math.dist(point_of(pointer.place), self._points[0]) < reach(self.view)
        self._next = self._points[0] if closing else self._snap(pointer, self._points)
        length = math.dist(self._points[-1], self._next)
        self.callout = Callout(f"{length:.1f} yd") if length else None
        self.view.viewport().update()

    def release(self, pointer: Pointer) -> None:
        self.move(pointer)
        first_press, self._first_press = self._first_press, None
        if first_press and not pointer.dragged_from(first_press):
            return
        if self._next != self._points[-1]:
            self._points.append(self._next)
        # One drag makes one straight piece.
        if len(self._points) > 1 and (self._next == self._points[0] or (first_press and not self._closed)):
            self._finish()

    def double_click(self, pointer: Pointer) -> None:
        # Two quick clicks in different places are two points, whatever the window system calls them.
        self.move(pointer)
        if self._next == self._points[-1]:
            self._finish()

    def key(self, name: str) -> bool:
        if name == "Return":
            self._finish()
        elif name == "Backspace":
            self._points.pop()
            self.view.viewport().update()
            if not self._points:
                self.view.end_gesture()
        return name in ("Return", "Backspace")

    def paint(self, painter: QPainter) -> None:
        points = [*self._points, self._next]
        paint_line(painter, points + points[: self._closed], width=2 / self.view.zoom if self._closed else 6)
        for point in self._points:
            paint_handle(painter, self.view, point, lit=False)
        paint_handle(painter, self.view, self._next)

    def _finish(self) -> None:
        self.view.end_gesture()
        self._done(self._points)
