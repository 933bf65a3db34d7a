"""Text that floats over the board: the label beside the pointer, and messages."""

from msgspec import Struct
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter

from hexboard.render.ink import DARK
from hexboard.render.shapes import LEFT, faded, font, pill, text_width, write

_PADDING, _GAP = 11, 30


class Callout(Struct, frozen=True):
    title: str
    detail: str = ""
    warning: str = ""


def paint_callout(painter: QPainter, callout: Callout, beside: QPointF, away_from: QPointF, view: QRectF) -> None:
    """Beside the pointer, on the side away from the route, and within the view."""
    styled = (
        (callout.title, font(13, bold=True), DARK.text),
        (callout.detail, font(11), DARK.muted),
        (callout.warning, font(11, bold=True), DARK.notice),
    )
    lines = [line for line in styled if line[0]]
    width = min(max(text_width(text, face) for text, face, _ in lines) + 2 * _PADDING + 2, view.width() - 8)
    box = QRectF(0, 0, width, 18 * len(lines) + 12)
    x = beside.x() + _GAP if beside.x() >= away_from.x() else beside.x() - _GAP - width
    y = beside.y() + _GAP if beside.y() > away_from.y() else beside.y() - _GAP - box.height()
    if not 4 <= y <= view.height() - box.height() - 4:
        y = 2 * beside.y() - y - box.height()
    box.moveTo(min(max(x, 4), view.width() - width - 4), min(max(y, 4), view.height() - box.height() - 4))
    pill(painter, box, faded(DARK.panel, 0.96), 7)
    for number, (text, face, colour) in enumerate(lines):
        write(
            painter,
            QRectF(box.left() + _PADDING, box.top() + 6 + 18 * number, width - 2 * _PADDING, 18),
            text,
            face,
            colour,
            LEFT,
        )


def paint_message(painter: QPainter, text: str, complaint: bool, view: QRectF, top: float) -> None:
    face, flags = font(13), Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
    words = QFontMetricsF(face).boundingRect(QRectF(0, 0, min(view.width() - 60, 720), 200), flags, text)
    words.moveTo((view.width() - words.width()) / 2, top + 8)
    pill(painter, words.adjusted(-14, -8, 14, 8), "#a8322a" if complaint else faded(DARK.panel, 0.96), 7)
    painter.setFont(face)
    painter.setPen(QColor("white" if complaint else DARK.notice))
    painter.drawText(words, flags, text)
