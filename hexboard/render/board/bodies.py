"""The outline of a figure of several hexes, drawn with its head at the origin and facing up the page."""

import math

import shapely
from msgspec import Struct
from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainterPath, QPolygonF, QTransform

from hexboard.basics.caches import by_value
from hexboard.geometry import Direction, Layout
from hexboard.model.bodies import Body, joints
from hexboard.render.shapes import HEX, centre

_GIRTH = 18.5  # from the middle of each hex
_SLIM = 12.0  # for the legs of one lying down
_SEAM = 22.0  # fills the gap between three hexes that meet, but not a hex that is left out


class Trunk(Struct, frozen=True):
    path: QPainterPath
    parts: tuple[QPointF, ...]  # the middle of each hex
    middle: QPointF  # of the largest disc that it holds
    radius: float

    def turned(self, bearing: float) -> list[QPointF]:
        turn = QTransform().rotate(bearing)
        return [turn.map(part) for part in self.parts]


@by_value(64)
def trunk_of(body: Body, *, slim: bool = False) -> Trunk:
    parts = tuple(centre(Layout.FLAT, part) for part in body)
    ends = ((centre(Layout.FLAT, at), centre(Layout.FLAT, at.neighbour(way))) for at, way in joints(body, Direction.N))
    bones = shapely.MultiLineString([[(a.x(), a.y()), (b.x(), b.y())] for a, b in ends])
    shape = bones.buffer(_SEAM + 6).buffer((_SLIM if slim else _GIRTH) - _SEAM - 6)
    path = QPainterPath()
    for ring in shapely.get_rings(shapely.get_parts(shape)):
        path.addPolygon(QPolygonF([QPointF(x, y) for x, y in ring.coords]))
        path.closeSubpath()
    # Of spots that are equally roomy, the nearest to the middle of the whole.
    spots = [shape.centroid, *(shapely.Point(part.x(), part.y()) for part in parts)]
    room = [(round(shape.boundary.distance(spot) / HEX, 1), spot) for spot in spots if shape.contains(spot)]
    best = max(room, key=lambda each: (each[0], -math.dist(each[1].coords[0], shape.centroid.coords[0])))[1]
    return Trunk(path, parts, QPointF(best.x, best.y), shape.boundary.distance(best))
