"""Fog: solid for the players, and a light shade for the GM."""

from functools import lru_cache

import shapely
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPainterPath, QPolygonF

from hexboard.render.shapes import HEX, faded
from hexboard.sight import Area, Veil, polygons

NIGHT = "#14161a"
_WALL_FACE = 0.06  # sight ends in the middle of a wall, and this much more shows the whole of it


def paint_fog(painter: QPainter, veil: Veil, area: QRectF, colour: str = NIGHT) -> None:
    """Over the ground and walls within `area`, and under the tokens. What is only remembered is dimmed."""
    painter.fillPath(_outside(veil.lit, area), faded(colour, 0.42))
    painter.fillPath(_outside(veil.known, area), faded(colour, 1))


def paint_shade(painter: QPainter, veil: Veil, area: QRectF) -> None:
    painter.fillPath(_outside(veil.lit, area), faded(NIGHT, 0.12))
    painter.fillPath(_outside(veil.known, area), faded(NIGHT, 0.2))


def _outside(ground: Area, area: QRectF) -> QPainterPath:
    return _path(ground, (area.left(), area.top(), area.right(), area.bottom()))


@lru_cache(8)
def _path(ground: Area, edges: tuple[float, float, float, float]) -> QPainterPath:
    clear = shapely.transform(ground.buffer(_WALL_FACE, quad_segs=2), lambda points: points * HEX)
    path = QPainterPath()
    for polygon in polygons(shapely.box(*edges).difference(clear)):
        for ring in (polygon.exterior, *polygon.interiors):
            path.addPolygon(QPolygonF([QPointF(x, y) for x, y in shapely.get_coordinates(ring).tolist()]))
    return path
