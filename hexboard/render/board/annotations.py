"""Labels, the GM's notes and area templates."""

from collections.abc import Iterator

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPainterPath, QPolygonF, QTransform

from hexboard.basics.caches import by_value
from hexboard.geometry import Layout
from hexboard.model import Board
from hexboard.model.annotations import Annotation, Label, Note, Template
from hexboard.render.ink import Ink
from hexboard.render.shapes import HEX, around, centre, faded, font, pen, pill, saved, spot, text_width, write
from hexboard.spatial.outlines import outline_of

_NOTE_TEXT = QRectF(0, 0, 150, 92)  # a longer note is cut short on the board
_WRAPPED = Qt.TextFlag.TextWordWrap
_LETTERING = 40  # pixels: labels are laid out at this size, and scaled


def paint_annotations(painter: QPainter, board: Board, area: QRectF, ink: Ink) -> None:
    for each in sorted(board.annotations, key=lambda each: not isinstance(each, Template)):
        if bounds_of(board.layout, each).intersects(area):
            paint_annotation(painter, board.layout, each, ink)


def paint_annotation(painter: QPainter, layout: Layout, annotation: Annotation, ink: Ink) -> None:
    with saved(painter):
        if isinstance(annotation, Template):
            _paint_template(painter, layout, annotation, ink)
        elif isinstance(annotation, Note):
            _paint_note(painter, annotation, ink)
        else:
            _paint_label(painter, annotation, ink)


@by_value(4096)
def bounds_of(layout: Layout, annotation: Annotation) -> QRectF:
    """Everything that it paints lies within this."""
    if isinstance(annotation, Template):
        inner = _shape(layout, annotation).boundingRect() | around(centre(layout, annotation.at), 2 * HEX, HEX)
        return inner.adjusted(-4, -4, 4, 4)
    if isinstance(annotation, Note):
        return _card(annotation).adjusted(-6, -6, 4, 4)
    halo = annotation.size * HEX / 5
    return _letters(annotation).boundingRect().adjusted(-halo, -halo, halo, halo)


def _paint_label(painter: QPainter, label: Label, ink: Ink) -> None:
    """The halo is a path, but the letters are text, so that a PDF can be searched for them."""
    painter.strokePath(_letters(label), pen(faded(ink.paper, 0.9), label.size * HEX / 5))
    painter.setTransform(_placing(label), combine=True)
    painter.setFont(font(_LETTERING, bold=True))
    painter.setPen(QColor(ink.wall))
    for start, line in _lines(label):
        painter.drawText(start, line)


@by_value(1024)
def _letters(label: Label) -> QPainterPath:
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    for start, line in _lines(label):
        path.addText(start, font(_LETTERING, bold=True), line)
    return _placing(label).map(path)


def _lines(label: Label) -> Iterator[tuple[QPointF, str]]:
    face, lines = font(_LETTERING, bold=True), label.text.splitlines()
    for number, line in enumerate(lines):
        yield QPointF(-text_width(line, face) / 2, _LETTERING * (0.35 + 1.2 * (number - (len(lines) - 1) / 2))), line


def _placing(label: Label) -> QTransform:
    scale, middle = label.size * HEX / _LETTERING, spot(label.point)
    return QTransform(scale, 0, 0, scale, middle.x(), middle.y())


def _card(note: Note) -> QRectF:
    words = QFontMetricsF(font(11)).boundingRect(_NOTE_TEXT, _WRAPPED, note.text).size().boundedTo(_NOTE_TEXT.size())
    return QRectF(spot(note.point), words).adjusted(0, 0, 16, 12)


def _paint_note(painter: QPainter, note: Note, ink: Ink) -> None:
    card = _card(note)
    pill(painter, card.translated(1.5, 1.5), faded("black", 0.25), 3)
    pill(painter, card, ink.note, 3)
    pill(painter, around(spot(note.point), 9, 9), ink.marker, 4.5)
    painter.setFont(font(11))
    painter.setPen(QColor(ink.wall))
    painter.drawText(card.adjusted(8, 6, -7, -5), _WRAPPED, note.text)


@by_value(256)
def _shape(layout: Layout, template: Template) -> QPolygonF:
    return QPolygonF([spot(corner) for corner in outline_of(layout, template)])


def _paint_template(painter: QPainter, layout: Layout, template: Template, ink: Ink) -> None:
    colour = ink.marker if template.secret else ink.template
    painter.setPen(pen(colour, 2, Qt.PenStyle.DashLine if template.secret else Qt.PenStyle.SolidLine))
    painter.setBrush(faded(colour, 0.17))
    painter.drawPolygon(_shape(layout, template))
    middle, text = centre(layout, template.at), f"{template.yards} yd"
    pill(painter, around(middle, 8, 8), colour)
    box = around(middle + QPointF(0, 14), text_width(text, font(10)) + 10, 14)
    pill(painter, box, colour)
    write(painter, box, text, font(10), "white")
