"""The template of an area attack, shown before it is made."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QGraphicsItem, QStyleOptionGraphicsItem, QWidget

from hexboard.model import Encounter
from hexboard.render.board.areas import paint_area
from hexboard.render.ink import INK
from hexboard.render.shapes import outline_path
from hexboard.systems import Area
from hexboard.ui.board.view import BoardView


def paint_blast(painter: QPainter, encounter: Encounter, area: Area | None) -> None:
    if area is None:
        return
    layout = encounter.board.layout
    paint_area(painter, layout, {*area.hexes, *area.fringe}, INK.template, broken=True)
    paint_area(painter, layout, area.hexes, INK.template)
    for key in area.caught:
        if figure := encounter.figure(key):
            paint_area(painter, layout, figure.hexes, INK.chosen)


class BlastItem(QGraphicsItem):
    """The same, for when no tool is painting it."""

    def __init__(self, view: BoardView) -> None:
        super().__init__()
        self._view = view
        self.area: Area | None = None
        self._bounds = QRectF()
        self.setAcceptedMouseButtons(Qt.MouseButton.NoButton)
        self.setZValue(1000)

    def show_area(self, area: Area | None) -> None:
        if scene := self.scene():
            scene.removeItem(self)
        self.area = area
        if area:
            outline = outline_path(self._view.board.layout, {*area.hexes, *area.fringe})
            self._bounds = outline.boundingRect().adjusted(-4, -4, 4, 4)
            self._view.scene().addItem(self)

    def boundingRect(self) -> QRectF:
        return self._bounds

    def paint(self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None) -> None:
        paint_blast(painter, self._view.document.shown, self.area)
