"""Tokens. A white-edged point shows the facing, and the side shows in both colour and shape."""

import math
from functools import cache

from msgspec import Struct
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPolygonF, QTransform

from hexboard.basics.caches import by_value
from hexboard.model import Encounter, Figure, Posture
from hexboard.model.bodies import ONE_HEX, PRONE, Body
from hexboard.model.riders import riders_of
from hexboard.render.board.bodies import trunk_of
from hexboard.render.board.token_layout import ALONE, Fit, tag_side
from hexboard.render.ink import Ink, side_colour, side_style
from hexboard.render.shapes import NO_BRUSH, around, faded, font, pen, pill, saved, text_width, write
from hexboard.systems import system_of

RADIUS = 16.5
TOKEN_BOUNDS = QRectF(-52, -48, 104, 96)
_POINT = 26.0
_ORIGIN = QPointF()
_RIDER_SCALE = 0.85
_ROOMY = 24.0  # a body that holds a disc of this radius carries the picture or initials itself
_WIDEST_NAME = 52  # so that in a crowd a tag covers little of the next token
_TAG_DROP = 13  # a mount's tag leaves room for its rider's
_SHADOW = QPointF(5, 8)
_CORNERS = (0, 6, 4)  # by style: round, six-sided, square; the next three add an inner ring


class Look(Struct, frozen=True):
    """All that decides how a token is drawn, but for its place and bearing."""

    name: str
    colour: str
    style: int | None
    health: float = 1.0
    notes: tuple[str, ...] = ()
    down: bool = False
    hidden: bool = False
    picture: str | None = None
    body: Body = ONE_HEX
    stretched: bool = False  # the body is only its legs
    height: int = 0
    flying: bool = False
    riding: bool = False
    ridden: bool = False

    @property
    def tier(self) -> int:
        """Tokens are painted in this order: the fallen, then mounts before riders, and flyers over all."""
        return 0 if self.down else 1 + (2 if self.riding else len(self.body) == 1) + 3 * self.flying

    @property
    def initials(self) -> str:
        return initials(self.name)


def initials(name: str) -> str:
    """Such as T for Thrax, and O2 for Orc 2."""
    words = name.split() or ["?"]
    return words[0][0].upper() + (words[-1] if len(words) > 1 and words[-1].isdigit() else "")


def short_name(name: str) -> str:
    """Such as Cordia for Cordia Springston, and Orc 2 for Orc raider 2. Sir Aldith stays as he is."""
    first, *rest = name.split() or [name]
    if rest and rest[-1].isdigit():
        return f"{first} {rest[-1]}"
    return first if len(first) > 3 else name


def look_of(encounter: Encounter, figure: Figure) -> Look:
    summary = system_of(encounter).reporter.summary(encounter, figure)
    posture = [] if figure.posture is Posture.STANDING or figure.down else [figure.posture.value]
    markers = [marker.name for marker in encounter.markers.values() if marker.figure == figure.id]
    return Look(
        figure.name,
        side_colour(encounter, figure.side),
        side_style(encounter, figure.side),
        max(0.0, summary.hp / summary.max_hp),
        (*summary.conditions, *posture, *markers),
        figure.down,
        figure.hidden,
        figure.picture,
        PRONE if figure.stretched else figure.body,
        figure.stretched,
        figure.height,
        figure.flying,
        riding=figure.mount is not None,
        ridden=bool(riders_of(encounter.figures, figure)),
    )


def bounds_of(look: Look, bearing: float) -> QRectF:
    """All that a token and its tag may cover."""
    bounds = TOKEN_BOUNDS
    if len(look.body) > 1:
        for part in trunk_of(look.body, slim=look.stretched).turned(bearing):
            bounds = bounds.united(TOKEN_BOUNDS.adjusted(0, -_TAG_DROP, 0, _TAG_DROP).translated(part))
    return bounds


def paint_token(
    painter: QPainter, look: Look, bearing: float, ink: Ink, *, chosen: bool = False, picture: QImage | None = None
) -> None:
    """Draw with the head at the origin."""
    with saved(painter):
        painter.setOpacity(painter.opacity() * (0.55 if look.down or look.hidden else 1))
        if look.riding and len(look.body) == 1:
            painter.scale(_RIDER_SCALE, _RIDER_SCALE)
        _paint_shape(painter, look, bearing, ink, chosen=chosen)
        middle, radius = _face_place(look, bearing)
        painter.translate(middle)
        painter.scale(radius / 13, radius / 13)
        if picture:
            _paint_picture(painter, picture)
        else:
            size = 14 if len(look.initials) < 3 else 11
            write(painter, around(_ORIGIN, 34, 20), look.initials, font(size, bold=True), "white")
        painter.setBrush(NO_BRUSH)
        if _has_ring(look.style):
            painter.setPen(pen("white", 13 / radius))
            painter.drawEllipse(_ORIGIN, 12, 12)
        if look.down:
            painter.setPen(pen(ink.wall, 3))
            painter.drawLine(-10, -10, 10, 10)
            painter.drawLine(-10, 10, 10, -10)


def _paint_shape(painter: QPainter, look: Look, bearing: float, ink: Ink, *, chosen: bool) -> None:
    whole, colour = _silhouette(look.style, look.body, look.stretched), QColor(ink.label if look.down else look.colour)
    if look.flying and not look.riding:
        painter.fillPath(QTransform().rotate(bearing).map(whole).translated(_SHADOW), faded("black", 0.3))
    with saved(painter):
        painter.rotate(bearing)
        painter.strokePath(whole, pen(ink.chosen, 7.5) if chosen else pen(faded(ink.wall, 0.7), 4))
        painter.setPen(pen("white", 1.6, Qt.PenStyle.DotLine if look.hidden else Qt.PenStyle.SolidLine))
        if len(look.body) > 1:
            painter.setBrush(colour.darker(128))
            painter.drawPath(whole)
        painter.setBrush(colour)
        painter.drawPath(_outline(look.style))


def _face_place(look: Look, bearing: float) -> tuple[QPointF, float]:
    """The disc for the picture or initials: on a broad back that nobody is sitting on, or else on the head."""
    if len(look.body) > 1 and not look.ridden and (trunk := trunk_of(look.body, slim=look.stretched)).radius >= _ROOMY:
        clear_of_head = math.hypot(trunk.middle.x(), trunk.middle.y()) - RADIUS - 2
        if (radius := min(trunk.radius - 4, clear_of_head)) > 13:
            return QTransform().rotate(bearing).map(trunk.middle), radius
    return _ORIGIN, 13


def _tag_place(look: Look, bearing: float, away: int) -> QPointF:
    """The hex at the top or bottom of the body, as near its middle as can be."""
    if len(look.body) == 1:
        return _ORIGIN
    parts = trunk_of(look.body, slim=look.stretched).turned(bearing)
    edge = max(round(part.y() * away) for part in parts)
    across = [part.x() for part in parts if round(part.y() * away) == edge]
    return QPointF(sum(across) / len(across), (edge + _TAG_DROP * look.ridden) * away)


def paint_tag(painter: QPainter, look: Look, bearing: float, ink: Ink, fit: Fit = ALONE) -> None:
    """The name, wounds, height and conditions, away from the point. Short of room, the name goes first."""
    away = fit.side or tag_side(bearing)
    place, notes = _tag_place(look, bearing, away), () if look.down else look.notes
    named = fit.lines > (bool(notes) or look.initials[-1].isdigit())  # a numbered token says who it is
    with saved(painter):
        painter.setOpacity(painter.opacity() * (0.6 if look.down else 1))
        if named:
            _paint_name(painter, look.name, place + QPointF(0, 25 * away), ink)
        if look.health < 1 and not look.down:
            bar = around(QPointF(0, 11.5), 22, 4)
            pill(painter, bar.adjusted(-1, -1, 1, 1), ink.tag, 3)
            bar.setWidth(max(2.0, bar.width() * look.health))
            pill(painter, bar, ink.health(look.health), 2)
        if look.height and not look.riding:
            text = f"{'↑' * look.flying}{look.height} yd"
            badge = around(QPointF(22, -15 * away), text_width(text, font(8, bold=True)) + 7, 11)
            pill(painter, badge, ink.marker)
            write(painter, badge.adjusted(0, 0, 0, -1), text, font(8, bold=True), "white")
        if notes and fit.lines:
            note = notes[0] + (", …" if len(notes) > 1 else "")
            box = around(place + QPointF(0, (37 if named else 25) * away), min(text_width(note, font(8)), 70) + 7, 11)
            pill(painter, box, ink.chosen)
            write(painter, box.adjusted(2, 0, -2, -1), note, font(8), ink.tag)
        elif notes:
            pill(painter, badge := around(QPointF(-13, -13), 12, 12), ink.chosen, 6)
            write(painter, badge, "!", font(10, bold=True), ink.tag)


def _paint_name(painter: QPainter, name: str, place: QPointF, ink: Ink) -> None:
    face = font(9)
    if text_width(name, face) > _WIDEST_NAME or name[-1:].isdigit():
        name = short_name(name)
    box = around(place, min(text_width(name, face), _WIDEST_NAME) + 8, 13)
    pill(painter, box, faded(ink.tag, 0.92))
    write(painter, box.adjusted(3, 0, -3, -1), name, face, ink.on_tag)


def paint_chip(painter: QPainter, box: QRectF, colour: str, style: int | None) -> None:
    """A side's colour and shape, for a list."""
    with saved(painter):
        painter.translate(box.center())
        painter.scale(box.width() / 2 / RADIUS, box.width() / 2 / RADIUS)
        painter.fillPath(_body(style), QColor(colour))
        if _has_ring(style):
            painter.setPen(pen("white", 3))
            painter.setBrush(NO_BRUSH)
            painter.drawEllipse(_ORIGIN, 9, 9)


def pointer_path(radius: float, tip: float) -> QPainterPath:
    """A disc with a point towards the top."""
    disc = QPainterPath()
    disc.addEllipse(_ORIGIN, radius, radius)
    return disc.united(_point(radius * 0.72, tip))


def _has_ring(style: int | None) -> bool:
    return style is not None and style // len(_CORNERS) % 2 == 1


def _paint_picture(painter: QPainter, picture: QImage) -> None:
    window, side = QPainterPath(), min(picture.width(), picture.height())
    window.addEllipse(_ORIGIN, 13, 13)
    with saved(painter):
        painter.setClipPath(window, Qt.ClipOperation.IntersectClip)
        painter.drawImage(window.boundingRect(), picture, QRectF((picture.width() - side) / 2, 0, side, side))


@by_value(256)
def _silhouette(style: int | None, body: Body, slim: bool) -> QPainterPath:
    return _outline(style) if len(body) == 1 else trunk_of(body, slim=slim).path.united(_outline(style))


@cache
def _outline(style: int | None) -> QPainterPath:
    return _body(style).united(_point(12, _POINT))


def _body(style: int | None) -> QPainterPath:
    path, corners = QPainterPath(), 8 if style is None else _CORNERS[style % len(_CORNERS)]
    if corners == 4:
        path.addRoundedRect(around(_ORIGIN, 29, 29), 5, 5)
    elif corners:
        angles = (math.tau * (n + 0.5) / corners for n in range(corners))
        path.addPolygon(QPolygonF([QPointF(math.sin(angle), math.cos(angle)) * (RADIUS + 1) for angle in angles]))
        path.closeSubpath()
    else:
        path.addEllipse(_ORIGIN, RADIUS, RADIUS)
    return path


def _point(half_width: float, tip: float) -> QPainterPath:
    path = QPainterPath()
    path.addPolygon(QPolygonF([QPointF(-half_width, -tip * 0.38), QPointF(0, -tip), QPointF(half_width, -tip * 0.38)]))
    path.closeSubpath()
    return path
