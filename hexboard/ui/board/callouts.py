"""Text that floats over the board: the label beside the pointer, the banner, and the footnotes."""

from msgspec import Struct
from PySide6.QtCore import QPointF, QRect, QRectF
from PySide6.QtGui import QColor, QFont, QPainter
from PySide6.QtWidgets import QWidget

from hexboard.render.ink import DARK
from hexboard.render.shapes import LEFT, RIGHT, faded, font, pen, pill, text_width, wrapped, write

_PADDING, _GAP = 11, 30
_MOST_LINES = 10


class Callout(Struct, frozen=True):
    title: str
    detail: str = ""
    warning: str = ""


class Footnote:
    """A line in a corner at the foot of a view. A widget there would make every pan repaint the whole board."""

    HEIGHT = 26  # pixels, with the margin under it

    def __init__(self, viewport: QWidget, *, at_right: bool = False) -> None:
        self._viewport, self._at_right, self._text = viewport, at_right, ""

    def text(self) -> str:
        return self._text

    def setText(self, text: str) -> None:
        if text != self._text:
            self._viewport.update(self.box)
            self._text = text
            self._viewport.update(self.box)

    @staticmethod
    def width_of(text: str) -> int:
        return round(text_width(text, font(11))) + 18

    @property
    def box(self) -> QRect:
        width, view = self.width_of(self._text), self._viewport
        return QRect(view.width() - width - 6 if self._at_right else 6, view.height() - self.HEIGHT, width, 20)

    def paint(self, painter: QPainter) -> None:
        if self._text:
            pill(painter, box := QRectF(self.box), faded(DARK.well, 0.92), 5)
            write(painter, box, self._text, font(11), DARK.muted)


def _lines_of(callout: Callout) -> list[tuple[str, QFont, str]]:
    styled = (
        (callout.title, font(13, bold=True), DARK.text),
        (callout.detail, font(11), DARK.muted),
        (callout.warning, font(11, bold=True), DARK.notice),
    )
    return [line for line in styled if line[0]]


def callout_box(callout: Callout, beside: QPointF, away_from: QPointF, view: QRectF) -> QRectF:
    """Beside the pointer, on the side away from the route, and within the view."""
    lines = _lines_of(callout)
    width = min(max(text_width(text, face) for text, face, _ in lines) + 2 * _PADDING + 2, view.width() - 8)
    box = QRectF(0, 0, width, 18 * len(lines) + 12)
    x = beside.x() + _GAP if beside.x() >= away_from.x() else beside.x() - _GAP - width
    y = beside.y() + _GAP if beside.y() > away_from.y() else beside.y() - _GAP - box.height()
    if not 4 <= y <= view.height() - box.height() - 4:
        y = 2 * beside.y() - y - box.height()
    box.moveTo(min(max(x, 4), view.width() - width - 4), min(max(y, 4), view.height() - box.height() - 4))
    return box


def paint_callout(painter: QPainter, callout: Callout, box: QRectF) -> None:
    pill(painter, box, faded(DARK.panel, 0.96), 7)
    for number, (text, face, colour) in enumerate(_lines_of(callout)):
        write(
            painter,
            QRectF(box.left() + _PADDING, box.top() + 6 + 18 * number, box.width() - 2 * _PADDING, 18),
            text,
            face,
            colour,
            LEFT,
        )


def paint_message(painter: QPainter, text: str, complaint: bool, view: QRectF, top: float) -> None:
    """The banner. Where a line tells of a blow, its outcome stands out."""
    face, strong, widest = font(13), font(13, bold=True), min(view.width() - 60, 760)
    lines = [_split(line) for line in text.splitlines()]
    widths = [text_width(words, face) + text_width(outcome, strong) for words, outcome in lines]
    if complaint or max(widths, default=0) > widest:
        lines = [(part, "") for line in text.splitlines() for part in wrapped(line, face, widest)][:_MOST_LINES]
        widths = [min(text_width(words, face), widest) for words, _ in lines]
    width = max(widths, default=0) + 2 * _PADDING + 6
    box = QRectF((view.width() - width) / 2, top - 4, width, 19 * len(lines) + 11)
    painter.setPen(pen(DARK.line, 1))
    painter.setBrush(QColor("#a8322a") if complaint else faded(DARK.well, 0.96))
    painter.drawRoundedRect(box, 7, 7)
    for number, ((words, outcome), length) in enumerate(zip(lines, widths, strict=True)):
        line = QRectF(box.center().x() - length / 2, box.top() + 5 + 19 * number, length + 2, 19)
        write(painter, line, words, face, "white" if complaint else DARK.text, LEFT)
        harmful = any(map(str.isdigit, outcome))
        write(painter, line, outcome, strong, DARK.danger if harmful else DARK.text, RIGHT)


def _split(line: str) -> tuple[str, str]:
    words, colon, outcome = line.rpartition(": ")
    return (words + colon, outcome) if " attacks " in words else (line, "")
