"""Graphics items. Each is told what to show, and knows nothing else."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QGraphicsItem, QStyleOptionGraphicsItem, QWidget

from hexboard.render.ink import INK
from hexboard.render.tokens import TOKEN_BOUNDS, Look, bounds_of, paint_tag, paint_token

# From the bottom up
UNDERLAY, PLANS, FOG, BODIES, GHOSTS, TOKENS, TAGS = range(7)
_TAGS_FROM_ZOOM = 0.55


class TokenItem(QGraphicsItem):
    """A token, its ghost, or its name tag. Tags are items of their own so that no token covers one."""

    def __init__(self, layer: int) -> None:
        super().__init__()
        self._layer = layer
        self._bounds = TOKEN_BOUNDS
        self._shows: tuple[Look, float, bool, QImage | None] | None = None
        self.setOpacity(0.45 if layer == GHOSTS else 1)
        self.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)

    def display(self, look: Look, place: QPointF, bearing: float, chosen: bool, picture: QImage | None) -> None:
        self.setPos(place)
        if self._shows is None or self._shows[:3] != (look, bearing, chosen):
            self._shows = look, bearing, chosen, picture
            if (bounds := bounds_of(look, bearing)) != self._bounds:
                self.prepareGeometryChange()
                self._bounds = bounds
            above = (look.tier + chosen / 2) / 8
            self.setZValue(BODIES if look.down and self._layer == TOKENS else self._layer + above)
            self.update()

    def boundingRect(self) -> QRectF:
        return self._bounds

    def paint(self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None) -> None:
        if self._shows is None:
            return
        look, bearing, chosen, picture = self._shows
        if self._layer != TAGS:
            paint_token(painter, look, bearing, INK, chosen=chosen, picture=picture)
        elif painter.worldTransform().m11() >= _TAGS_FROM_ZOOM:
            paint_tag(painter, look, bearing, INK)


class PaintedItem(QGraphicsItem):
    """Whatever a painting function draws, kept as pixels until it is given another."""

    def __init__(self, layer: int) -> None:
        super().__init__()
        self._bounds = QRectF()
        self._draw: Callable[[QPainter], None] | None = None
        self.setZValue(layer)
        self.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)

    def display(self, bounds: QRectF, draw: Callable[[QPainter], None] | None) -> None:
        self.prepareGeometryChange()
        self._bounds, self._draw = bounds, draw
        self.update()

    def boundingRect(self) -> QRectF:
        return self._bounds

    def paint(self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None) -> None:
        if self._draw:
            self._draw(painter)
