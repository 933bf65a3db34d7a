"""Putting doors, secret doors and windows into walls."""

from typing import ClassVar

from PySide6.QtGui import QPainter

from hexboard.basics.errors import Refusal
from hexboard.engine import wall_edits
from hexboard.model import Encounter, Wall, WallKind
from hexboard.model.events import Event
from hexboard.render.board.walls import paint_opening
from hexboard.render.ink import INK
from hexboard.render.shapes import point_of
from hexboard.spatial.doors import door_name
from hexboard.spatial.outlines import nearest_side
from hexboard.spatial.spots import WallSpot, spot_near
from hexboard.ui.board.tool import Pointer
from hexboard.ui.state.document import Document
from hexboard.ui.tools.map.base import MapTool, Modes, Stroke, reach, snapped

DOOR, SECRET, WINDOW = "Door", "Secret door", "Window"
_WALL_REACH = 0.45  # hex widths: a click this near a wall means the wall, and not a hexside
_HINTS = ("Click a wall or a hexside", "Drag for any width", "Shift-click walls it up")


def swing_door(document: Document, door: Wall) -> None:
    if door.locked:
        document.complain(
            Refusal(f"{door_name(document.shown.board, door)} is locked: right-click it to unlock or force it")
        )
        return
    document.edit("Shut a door" if door.open else "Open a door", lambda now: wall_edits.toggle_door(now, door))


class DoorTool(MapTool):
    modes: ClassVar[Modes] = {DOOR: _HINTS, SECRET: _HINTS, WINDOW: _HINTS}

    @property
    def kind(self) -> WallKind:
        return WallKind.WINDOW if self.mode == WINDOW else WallKind.DOOR

    def press(self, pointer: Pointer) -> None:
        spot = self._spot(pointer)
        if not pointer.shift:
            self.view.begin(_Fitting(self, pointer))
        elif spot and spot.wall.kind is not WallKind.WALL:
            self.document.edit("Wall up", lambda now: wall_edits.remake(now, spot.wall, WallKind.WALL))

    def paint(self, painter: QPainter) -> None:
        if self.view.pointer and self.view.pointer.at in self.view.board:
            self.paint_between(painter, self.view.pointer, None)

    def paint_between(self, painter: QPainter, start: Pointer, end: Pointer | None) -> None:
        painter.setOpacity(0.6)
        paint_opening(painter, self._opening(start, end), INK)

    def fit(self, start: Pointer, end: Pointer | None) -> None:
        spots, opening = self._in_wall(start, end), self._opening(start, end)
        old = spots[0].wall if spots else None
        if old and old.is_door and (opening.kind, opening.secret) == (old.kind, old.secret):
            swing_door(self.document, old)
            return

        def events(now: Encounter) -> list[Event]:
            if spots is None:
                return wall_edits.add_wall(now, opening)
            if spots[0].wall.kind is WallKind.WALL:
                return wall_edits.cut_opening(now, *spots, opening.kind, secret=opening.secret)
            return wall_edits.remake(now, spots[0].wall, opening.kind, secret=opening.secret)

        self.document.edit(f"Add a {self.mode.lower()}", events)

    def _spot(self, pointer: Pointer) -> WallSpot | None:
        return spot_near(self.view.board, point_of(pointer.place), max(reach(self.view), _WALL_REACH))

    def _in_wall(self, start: Pointer, end: Pointer | None) -> tuple[WallSpot, WallSpot | None] | None:
        """The click, or both ends of the drag, if on one wall."""
        first, last = self._spot(start), self._spot(end) if end else None
        if first is None or end is None:
            return (first, None) if first else None
        if last is None or first.wall is not last.wall or first.wall.kind is not WallKind.WALL:
            return None
        return first, last

    def _opening(self, start: Pointer, end: Pointer | None) -> Wall:
        if spots := self._in_wall(start, end):
            wall = spots[0].wall
            points = tuple(wall_edits.opening_at(*spots)[1]) if wall.kind is WallKind.WALL else wall.points
        elif end:
            points = snapped(self.view, start), snapped(self.view, end)
        else:
            points = nearest_side(self.view.board.layout, point_of(start.place))
        return Wall(0, points, self.kind, secret=self.mode == SECRET)


class _Fitting(Stroke):
    def __init__(self, tool: DoorTool, start: Pointer) -> None:
        super().__init__(tool.view)
        self._tool, self._start = tool, start
        self._end: Pointer | None = None

    def follow(self, pointer: Pointer) -> None:
        self._end = pointer if pointer.dragged_from(self._start) else None

    def finish(self) -> None:
        self._tool.fit(self._start, self._end)

    def paint(self, painter: QPainter) -> None:
        self._tool.paint_between(painter, self._start, self._end)
