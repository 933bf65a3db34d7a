"""The ground, cached in tiles of screen pixels, so that panning paints almost nothing anew."""

import math
from collections.abc import Mapping

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPixmap

from hexboard.model import Board
from hexboard.render.ground import paint_ground
from hexboard.render.ink import INK
from hexboard.render.shapes import HEX, board_rect, saved, smooth
from hexboard.render.walls import paint_walls

_TILE = 256  # device pixels
_MOST_TILES = 200


class GroundTiles:
    def __init__(self) -> None:
        self.labels = True
        self._key: tuple[object, ...] = ()
        self._board: Board | None = None
        self._tiles: dict[tuple[int, int], QPixmap] = {}

    def paint(self, painter: QPainter, board: Board, pictures: Mapping[str, bytes], exposed: QRectF) -> None:
        """`painter` and `exposed` are in board units."""
        ratio, transform = painter.device().devicePixelRatioF(), painter.worldTransform()
        scale = transform.m11() * ratio
        if board is not self._board or self._key != (scale, ratio, self.labels):
            self._board, self._key, self._tiles = board, (scale, ratio, self.labels), {}
        area, side = exposed & board_rect(board).adjusted(-HEX, -HEX, HEX, HEX), _TILE / scale
        # Whole device pixels keep the tiles sharp and seamless at any scale factor.
        origin = QPointF(round(transform.dx() * ratio), round(transform.dy() * ratio))
        with saved(painter):
            painter.resetTransform()
            for down in range(math.floor(area.top() / side), math.ceil(area.bottom() / side)):
                for across in range(math.floor(area.left() / side), math.ceil(area.right() / side)):
                    tile = self._tiles.pop((across, down), None) or self._make(
                        board, pictures, across, down, scale, ratio
                    )
                    self._tiles[across, down] = tile
                    painter.drawPixmap((origin + QPointF(across, down) * _TILE) / ratio, tile)
        while len(self._tiles) > _MOST_TILES:
            del self._tiles[next(iter(self._tiles))]

    def _make(
        self, board: Board, pictures: Mapping[str, bytes], across: int, down: int, scale: float, ratio: float
    ) -> QPixmap:
        tile, side = QPixmap(_TILE, _TILE), _TILE / scale
        tile.fill(Qt.GlobalColor.transparent)
        area = QRectF(across * side, down * side, side, side)
        with QPainter(tile) as painter:
            smooth(painter)
            painter.scale(scale, scale)
            painter.translate(-area.topLeft())
            paint_ground(painter, board, pictures, area, HEX * scale / ratio, INK, self.labels)
            paint_walls(painter, board, area, INK)
        tile.setDevicePixelRatio(ratio)
        return tile
