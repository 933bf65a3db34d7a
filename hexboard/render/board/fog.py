"""The players' fog, which is solid and follows every wall exactly."""

from collections.abc import Sequence

import numpy as np
import shapely
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPainterPath

from hexboard.basics.caches import by_value
from hexboard.render.shapes import HEX, extent, faded, polygon
from hexboard.sight import Area, Veil

NIGHT = "#14161a"
_WALL_FACE = 0.06  # sight ends in the middle of a wall, and this much more shows the whole of it
_MARGIN = 2 * _WALL_FACE * HEX


def paint_fog(painter: QPainter, veil: Veil, area: QRectF, colour: str = NIGHT) -> None:
    """Over the ground and walls within `area`, and under the tokens. What is only remembered is dimmed."""
    painter.fillPath(_outside(veil.lit_parts, area), faded(colour, 0.42))
    paint_unknown(painter, veil, area, colour)


def paint_unknown(painter: QPainter, veil: Veil, area: QRectF, colour: str) -> None:
    # Widening is slow where the outline is ragged, so it is done to no more than is wanted.
    near = shapely.clip_by_rect(veil.known, *extent(area.adjusted(-_MARGIN, -_MARGIN, _MARGIN, _MARGIN)))
    painter.fillPath(_outside([_widened(near)], area), faded(colour, 1))


@by_value(128)
def _widened(ground: Area) -> Area:
    return ground.buffer(_WALL_FACE, quad_segs=1)


def _outside(pieces: Sequence[Area], area: QRectF) -> QPainterPath:
    path, bounds = QPainterPath(), extent(area)
    path.addRect(area)
    parts = shapely.get_parts(shapely.clip_by_rect(np.array(pieces, object), *bounds))
    points, rings = shapely.get_coordinates(shapely.get_rings(parts), return_index=True)
    for ring in np.split(points, np.flatnonzero(np.diff(rings)) + 1):
        path.addPolygon(polygon(ring))
    return path
