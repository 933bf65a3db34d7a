"""Revealing and hiding ground by hand."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

from hexboard.geometry import Hex
from hexboard.model.fog_events import FogPainted
from hexboard.render.areas import paint_area
from hexboard.render.fog import NIGHT
from hexboard.render.ink import INK
from hexboard.sight import hexes_area, patches_of
from hexboard.ui.board.view import BoardView
from hexboard.ui.tools.tool import Pointer, Tool

_WIDEST = 8  # hexes from the brush's middle to its edge


class FogTool(Tool):
    cursor = Qt.CursorShape.CrossCursor

    def __init__(self, view: BoardView) -> None:
        super().__init__(view)
        self.radius = 1

    @property
    def hints(self) -> list[str]:
        if not self.document.shown.fog.on:
            return ["Fog is off: turn it on in the Map menu"]
        return ["Drag to reveal", "Shift-drag to hide", f"[ and ] size the brush ({2 * self.radius + 1} across)"]

    def press(self, pointer: Pointer) -> None:
        if self.document.shown.fog.on:
            self.view.begin(_Stroke(self.view, pointer, self.radius))
        else:
            self.document.told.emit(self.hints[0], True)

    def move(self, pointer: Pointer) -> None:
        self.view.viewport().update()

    def key(self, name: str) -> bool:
        change = {"[": -1, "]": 1}.get(name, 0)
        self.radius = min(max(self.radius + change, 0), _WIDEST)
        self.view.tool_updated()
        return bool(change)

    def paint(self, painter: QPainter) -> None:
        if pointer := self.view.pointer:
            hexes = list(pointer.at.within(self.radius))
            paint_area(painter, self.view.board.layout, hexes, NIGHT if pointer.shift else INK.chosen, broken=True)


class _Stroke(Tool):
    cursor = Qt.CursorShape.CrossCursor
    scrolls_at_edges = True

    def __init__(self, view: BoardView, pointer: Pointer, radius: int) -> None:
        super().__init__(view)
        self._hides, self._radius, self._last = pointer.shift, radius, pointer.at
        self._hexes: set[Hex] = set()
        self.move(pointer)

    @property
    def hints(self) -> list[str]:
        return [f"Let go to {'hide' if self._hides else 'reveal'}", "Esc cancel"]

    def move(self, pointer: Pointer) -> None:
        for middle in self._last.line_to(pointer.at):
            self._hexes.update(at for at in middle.within(self._radius) if at in self.view.board)
        self._last = pointer.at
        self.view.viewport().update()

    def release(self, pointer: Pointer) -> None:
        self.move(pointer)
        self.view.end_gesture()
        if patches := patches_of(hexes_area(self.view.board.layout, sorted(self._hexes)), hides=self._hides):
            self.document.edit("Hide ground" if self._hides else "Reveal ground", lambda _: [FogPainted(patches)])

    def paint(self, painter: QPainter) -> None:
        paint_area(painter, self.view.board.layout, self._hexes, NIGHT if self._hides else INK.chosen)
