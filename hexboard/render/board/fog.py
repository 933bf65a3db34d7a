"""The players' fog, which is solid and follows every wall exactly."""

import shapely
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPainterPath

from hexboard.render.shapes import HEX, extent, faded, polygon
from hexboard.sight import Area, Veil, polygons

NIGHT = "#14161a"
_WALL_FACE = 0.06  # sight ends in the middle of a wall, and this much more shows the whole of it


def paint_fog(painter: QPainter, veil: Veil, area: QRectF, colour: str = NIGHT) -> None:
    """Over the ground and walls within `area`, and under the tokens. What is only remembered is dimmed."""
    painter.fillPath(_outside(veil.lit, area), faded(colour, 0.42))
    paint_unknown(painter, veil, area, colour)


def paint_unknown(painter: QPainter, veil: Veil, area: QRectF, colour: str) -> None:
    painter.fillPath(_outside(veil.known, area), faded(colour, 1))


def _outside(ground: Area, area: QRectF) -> QPainterPath:
    # Widening is slow where the outline is ragged, so it is done to no more than is wanted.
    near = shapely.clip_by_rect(ground, *extent(area.adjusted(-HEX, -HEX, HEX, HEX)))
    path = QPainterPath()
    path.addRect(area)
    for part in polygons(shapely.clip_by_rect(near.buffer(_WALL_FACE, quad_segs=2), *extent(area))):
        for ring in shapely.get_rings(part):
            path.addPolygon(polygon(shapely.get_coordinates(ring)))
    return path
