"""Small signs: a figure's badge in a list, and the skull of the dead."""

from functools import cache

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPolygonF

from hexboard.model import Encounter, Figure
from hexboard.render.board.names import initials
from hexboard.render.ink import side_colour, side_style
from hexboard.render.shapes import NO_PEN, font, pill, saved, text_width, write

DEAD, BONE = "#3a3f4a", "#e4e6ea"


def paint_badge(painter: QPainter, box: QRectF, encounter: Encounter, figure: Figure, *, dead: bool = False) -> None:
    """Its initials on its side's colour. The ends are round, pointed or square, as its token is."""
    colour, shape = QColor(side_colour(encounter, figure.side)), (side_style(encounter, figure.side) or 0) % 3
    if figure.down:
        colour = QColor(DEAD) if dead else colour.darker(160)
    if shape == 1:
        left, right, y, cut = box.left(), box.right(), box.center().y(), box.height() / 3
        top = [QPointF(left, y), QPointF(left + cut, box.top()), QPointF(right - cut, box.top())]
        bottom = [QPointF(right, y), QPointF(right - cut, box.bottom()), QPointF(left + cut, box.bottom())]
        painter.setPen(NO_PEN)
        painter.setBrush(colour)
        painter.drawPolygon(QPolygonF([*top, *bottom]))
    else:
        pill(painter, box, colour, box.height() / 2 if shape == 0 else 2)
    if dead:
        paint_skull(painter, box.center(), box.height() * 0.4)
        return
    text, size = initials(figure.name), round(box.height() * 0.64)
    while size > 7 and text_width(text, font(size, bold=True)) > box.width() - 4:
        size -= 1
    write(painter, box, text, font(size, bold=True), "white")


def paint_skull(painter: QPainter, middle: QPointF, radius: float) -> None:
    with saved(painter):
        painter.translate(middle)
        painter.scale(radius / 10, radius / 10)
        painter.fillPath(_skull(), QColor(BONE))


@cache
def _skull() -> QPainterPath:
    head, jaw, holes = QPainterPath(), QPainterPath(), QPainterPath()
    head.addEllipse(QRectF(-9.5, -10, 19, 16))
    jaw.addRoundedRect(QRectF(-5.5, 2, 11, 8), 2, 2)
    for side in (-1, 1):
        holes.addEllipse(QPointF(4 * side, -1.5), 2.7, 2.9)
        holes.addRect(QRectF(1.9 * side - 0.6, 6.5, 1.2, 4))
    holes.addPolygon(QPolygonF([QPointF(0, 1.5), QPointF(1.4, 4.5), QPointF(-1.4, 4.5)]))
    return head.united(jaw).subtracted(holes)
