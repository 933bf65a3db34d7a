"""Pieces of ground as Qt's shapes."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainterPath

from hexboard.basics.caches import by_value
from hexboard.model import Patch
from hexboard.render.shapes import polygon, spot
from hexboard.sight import rings_of
from hexboard.sight.ground import extent_of


@by_value(20_000)
def bounds_of(patch: Patch) -> QRectF:
    left, top, right, bottom = extent_of(patch)
    return QRectF(spot((left, top)), spot((right, bottom)))


@by_value(512)
def path_of(patch: Patch) -> QPainterPath:
    path = QPainterPath()
    for ring in rings_of(patch):
        path.addPolygon(polygon(ring))
        path.closeSubpath()
    return path
