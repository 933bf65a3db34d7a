"""The status bar: what the present tool's keys do, the hex under the pointer, and the zoom."""

from PySide6.QtWidgets import QStatusBar

from hexboard.ui.board.key_pointer import HINTS, KeyPointer
from hexboard.ui.desk import Desk
from hexboard.ui.widgets.controls import Line, key_caps, label


class Status(QStatusBar):
    def __init__(self, desk: Desk, pointer: KeyPointer) -> None:
        super().__init__(sizeGripEnabled=False)
        self._desk, self._pointer = desk, pointer
        self.hints, self.place, self._zoom = Line("muted"), label(role="muted"), label(role="muted")
        self.setContentsMargins(8, 0, 8, 0)
        self.addWidget(self.hints, 1)
        self.addPermanentWidget(self.place)
        self.addPermanentWidget(self._zoom)
        desk.view.tool_changed.connect(self._show_hints)
        desk.view.pointer_moved.connect(self._show_place)
        desk.view.view_changed.connect(self._show_place)

    def _show_hints(self) -> None:
        pointing = () if self._pointer.isHidden() else HINTS
        self.hints.setText(key_caps("      ".join([*pointing, *self._desk.view.active.hints, "F1 keys"])))

    def _show_place(self) -> None:
        view, figure = self._desk.view, self._desk.document.figure
        board, parts = view.board, []
        if view.pointer and (at := view.pointer.at) in board:
            terrain = board.terrain_at(at)
            parts = [board.layout.label(at), terrain.name[:30]]
            parts += [f"cover {terrain.cover}"] if terrain.cover else []
            parts += [f"{figure.at.distance(at)} yd"] if figure else []
        self.place.setText(" · ".join(parts))
        self._zoom.setText(f"   {view.zoom:.0%}")
