"""Labels for everyone, and notes for the GM."""

from typing import ClassVar

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

from hexboard.engine import map_edits
from hexboard.model.annotations import Label, Note, Template
from hexboard.render.board.annotations import bounds_of, paint_annotation
from hexboard.render.ink import DARK, INK
from hexboard.render.shapes import pen, point_of, spot
from hexboard.ui.board.tool import Pointer
from hexboard.ui.desk import Desk
from hexboard.ui.dialogs.map_forms import edit_writing
from hexboard.ui.tools.map.base import MapTool, Modes, Stroke

LABEL, NOTE = "Label", "GM note"
_HINTS = ("Click one to edit it", "Drag to move it", "Shift-click removes it")


class WritingTool(MapTool):
    cursor = Qt.CursorShape.IBeamCursor
    modes: ClassVar[Modes] = {
        LABEL: ("Click to write for everyone", *_HINTS),
        NOTE: ("Click to write for yourself", *_HINTS),
    }

    def press(self, pointer: Pointer) -> None:
        writing = self._under(pointer)
        if not pointer.shift:
            blank = (Label if self.mode == LABEL else Note)(0, point_of(pointer.place), "")
            self.view.begin(_Carrying(self.desk, pointer, writing or blank))
        elif writing:
            self.document.edit("Remove writing", lambda _: map_edits.remove_annotations([writing]))

    def paint(self, painter: QPainter) -> None:
        if self.view.pointer and (writing := self._under(self.view.pointer)):
            painter.setPen(pen(DARK.accent, 1.5 / self.view.zoom, Qt.PenStyle.DashLine))
            painter.drawRect(bounds_of(self.view.board.layout, writing))

    def _under(self, pointer: Pointer) -> Label | Note | None:
        board = self.view.board
        written = (each for each in reversed(board.annotations) if not isinstance(each, Template))
        return next((each for each in written if bounds_of(board.layout, each).contains(pointer.place)), None)


class _Carrying(Stroke):
    cursor = Qt.CursorShape.ClosedHandCursor

    def __init__(self, desk: Desk, start: Pointer, writing: Label | Note) -> None:
        super().__init__(desk.view)
        self._desk, self._start = desk, start
        self._writing = self._moved = writing

    def follow(self, pointer: Pointer) -> None:
        if self._moved is not self._writing or pointer.dragged_from(self._start):
            point = point_of(spot(self._writing.point) + pointer.place - self._start.place)
            self._moved = replace(self._writing, point=point)

    def finish(self) -> None:
        if self._moved is self._writing or not self._writing.id:
            edit_writing(self._desk, self._moved)
        else:
            self.document.edit("Move writing", lambda now: map_edits.annotate(now, self._moved))

    def paint(self, painter: QPainter) -> None:
        painter.setOpacity(0.7)
        paint_annotation(painter, self.view.board.layout, self._moved, INK)
