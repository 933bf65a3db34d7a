"""What a storyboard draws over its maps: an arrow for each blow, and a trail for each move."""

from collections import Counter
from collections.abc import Mapping, Sequence

from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPolygonF

from hexboard.geometry import Hex
from hexboard.model import FigureId
from hexboard.render.board.snapshot import Snapshot
from hexboard.render.board.tokens import RADIUS
from hexboard.render.ink import Chrome
from hexboard.render.paper.frames import Frame
from hexboard.render.paper.story import Arrow
from hexboard.render.shapes import HEX, NO_BRUSH, NO_PEN, around, centre, font, pen, saved, write

BADGE = 14.0  # across, on the page
_UNSEEN = QPointF(-1.1 * HEX, -0.9 * HEX)  # a blow from nobody comes from here, whichever way it really came
_BOW = 30.0  # how far an arrow curves to its left, so that a blow and its answer are apart
_CLEARANCES = (0.5, 0.38, 0.62, 0.26, 0.72, 0.8, 0.86)  # where along an arrow its number may go


def paint_trails(painter: QPainter, snapshot: Snapshot, trails: Mapping[FigureId, Sequence[Hex]]) -> None:
    """A ring where each figure was in the picture before, and a dotted line from there."""
    encounter = snapshot.encounter
    for key, way in trails.items():
        colour = snapshot.palette.side(encounter, encounter.figures[key].side)
        points = [centre(encounter.board.layout, at) for at in way]
        last = QLineF(points[-2], points[-1])
        last.setLength(last.length() - HEX / 2)
        painter.setBrush(NO_BRUSH)
        painter.setPen(pen(colour, 3.5, Qt.PenStyle.DotLine))
        painter.drawPolyline(QPolygonF([*points[:-1], last.p2()]))
        painter.setPen(pen(colour, 3))
        painter.setBrush(QColor("white"))
        painter.drawEllipse(points[0], 5, 5)


def paint_arrows(painter: QPainter, snapshot: Snapshot, arrows: Sequence[Arrow], frame: Frame) -> None:
    """In board units, though lines and numbers keep their size on the page."""
    layout, chrome, scale = snapshot.board.layout, snapshot.palette.chrome, frame.scale
    inside = frame.area.adjusted(BADGE, BADGE, -BADGE, -BADGE)
    drawn: Counter[tuple[Hex | None, Hex]] = Counter()
    tokens = [centre(layout, figure.at) for figure in snapshot.encounter.figures.values()]
    badges: list[QPointF] = []
    for arrow in arrows:
        end = centre(layout, arrow.end)
        start = end + _UNSEEN if arrow.start is None else centre(layout, arrow.start)
        path = _curve(start, end, _BOW + drawn[arrow.start, arrow.end] * BADGE * 1.1 / scale)
        drawn[arrow.start, arrow.end] += 1
        _paint_arrow(painter, path, chrome.danger if arrow.harm else chrome.text, scale, solid=arrow.harm)
        places = [path.pointAtPercent(share) for share in _CLEARANCES]
        # A shot may come from beyond the picture.
        places = [each for each in places if inside.contains(each)] or [_towards(end, start, 1.2 * HEX)]
        badges.append(
            min(places, key=lambda each: (_crowding(each, badges, BADGE / scale), _crowding(each, tokens, RADIUS + 4)))
        )
    for arrow, place in zip(arrows, badges, strict=True):
        with saved(painter):
            painter.translate(place)
            painter.scale(1 / scale, 1 / scale)
            paint_number(painter, QPointF(), arrow.number, chrome, harm=arrow.harm)


def paint_number(painter: QPainter, middle: QPointF, number: int, chrome: Chrome, *, harm: bool) -> None:
    painter.setPen(pen("white" if harm else chrome.text, 0.9))
    painter.setBrush(QColor(chrome.danger if harm else "white"))
    painter.drawEllipse(middle, BADGE / 2, BADGE / 2)
    face = font({1: 9, 2: 8}.get(len(str(number)), 6), bold=True)
    write(painter, around(middle, 2 * BADGE, BADGE), str(number), face, "white" if harm else chrome.text)


def _crowding(place: QPointF, others: Sequence[QPointF], clearance: float) -> int:
    return sum(QLineF(place, other).length() < clearance for other in others)


def _curve(start: QPointF, end: QPointF, bow: float) -> QPainterPath:
    """From the edge of one token to the edge of the other. Within one hex it is a loop."""
    if start == end:
        start, end = start - QPointF(6, 0), end + QPointF(6, 0)
    across = QLineF(start, end).normalVector().unitVector()
    out = (across.p2() - across.p1()) * bow
    along = (end - start) / 4 if QLineF(start, end).length() > 1.5 * HEX else QPointF()
    first, second = start + out * 1.2 + along, end + out * 1.2 - along
    path = QPainterPath(_towards(start, first))
    path.cubicTo(first, second, _towards(end, second))
    return path


def _towards(token: QPointF, other: QPointF, length: float = RADIUS * 0.8) -> QPointF:
    line = QLineF(token, other)
    line.setLength(length)
    return line.p2()


def _paint_arrow(painter: QPainter, path: QPainterPath, colour: str, scale: float, *, solid: bool) -> None:
    width, length = (2.2 if solid else 1.3) / scale, min(9 / scale, path.length() / 3)
    tip = path.pointAtPercent(1)
    shaft = QLineF(tip, path.pointAtPercent(path.percentAtLength(path.length() - length)))
    wings = [QLineF.fromPolar(length * 1.1, shaft.angle() + turn).translated(tip).p2() for turn in (-26, 26)]
    head = QPolygonF([tip, *wings])
    painter.strokePath(path, pen("white", width + 2 / scale))
    painter.setPen(pen("white", 2 / scale))
    painter.drawPolygon(head)
    painter.strokePath(path, pen(colour, width, Qt.PenStyle.SolidLine if solid else Qt.PenStyle.DashLine))
    painter.setPen(NO_PEN)
    painter.setBrush(QColor(colour))
    painter.drawPolygon(head)
