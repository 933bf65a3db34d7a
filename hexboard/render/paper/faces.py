"""What tokens and standees share: a figure's art, filling a shape, and its whole name on a band."""

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath

from hexboard.model import Figure
from hexboard.render.board.tokens import paint_chip
from hexboard.render.paper.pages import Job
from hexboard.render.paper.prose import lines_of
from hexboard.render.shapes import around, faded, font, pen, saved, text_width, write

_FACE = 20  # pixels: names are set at this size and then scaled, so that any size can be had
_LEADING = 1.15 * _FACE
_SHRINKING = 0.92
_CRAMPED, _LEAST_SHARE = 0.62, 0.3  # of the size that a short name has


def paint_art(painter: QPainter, job: Job, figure: Figure, shape: QPainterPath, box: QRectF, spot: QRectF) -> None:
    """Within `shape`, its picture all over `box`, or else its initials in `spot`. The edge has its side's colour."""
    look = job.snapshot.look(figure)
    with saved(painter):
        painter.setClipPath(shape, Qt.ClipOperation.IntersectClip)
        if picture := job.snapshot.portrait(look):
            # A tall picture loses more of its foot than of its top, where faces are.
            size = box.size().scaled(QSizeF(picture.size()), Qt.AspectRatioMode.KeepAspectRatio)
            corner = QPointF((picture.width() - size.width()) / 2, (picture.height() - size.height()) * 0.4)
            painter.drawImage(box, picture, QRectF(corner, size))
        else:
            painter.fillPath(shape, faded(look.colour, 0.16))
            with saved(painter):
                painter.translate(spot.center())
                painter.scale(*[min(spot.width(), spot.height()) / 30] * 2)
                paint_chip(painter, around(QPointF(), 30, 30), look.colour, look.style)
                size_of_initials = {1: 14, 2: 13, 3: 11}.get(len(look.initials), 8)
                write(painter, around(QPointF(), 36, 20), look.initials, font(size_of_initials, bold=True), "white")
        painter.strokePath(shape, pen(look.colour, 3))


class NameBand:
    """A name as large as fits in some room, broken only between words if that can be done."""

    def __init__(self, name: str, width: float, tallest: float, size: float) -> None:
        face, self._width = font(_FACE, bold=True), width
        longest = max((text_width(word, face) for word in name.replace("-", "- ").split()), default=1)
        least = size * _LEAST_SHARE / _FACE
        self._scale = min(size / _FACE, max(0.99 * width / max(longest, 1), 1.5 * least))
        while True:
            self._lines = lines_of(name, face, width / self._scale)
            if self.height <= tallest or self._scale <= least:
                break
            self._scale *= _SHRINKING
        self.is_cramped = self._scale * _FACE < size * _CRAMPED
        most = max(1, int((tallest / self._scale) // _LEADING))
        if len(self._lines) > most:
            self._lines[most - 1 :] = [" ".join(self._lines[most - 1 :])]

    @property
    def height(self) -> float:
        return len(self._lines) * _LEADING * self._scale

    def paint(self, painter: QPainter, bottom: QPointF, shape: QPainterPath, colour: str) -> None:
        """The band runs right across `shape`, and `bottom` is the middle of the name's foot."""
        box, top = shape.boundingRect(), bottom.y() - self.height
        with saved(painter):
            painter.setClipPath(shape, Qt.ClipOperation.IntersectClip)
            painter.fillRect(QRectF(box.left(), top - 0.8, box.width(), box.bottom() - top + 1), QColor(colour))
            painter.translate(bottom.x(), top)
            painter.scale(self._scale, self._scale)
            for number, line in enumerate(self._lines):
                room = around(QPointF(0, (number + 0.5) * _LEADING), self._width / self._scale, _LEADING)
                write(painter, room, line, font(_FACE, bold=True), "white")
