"""The picture under the grid."""

from collections.abc import Mapping

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter, QTransform

from hexboard.model import Board
from hexboard.render.shapes import HEX, saved


def paint_artwork(painter: QPainter, board: Board, pictures: Mapping[str, bytes], area: QRectF) -> None:
    if board.artwork and board.artwork.picture in pictures:
        a, b, c, d, e, f = (HEX * number for number in board.artwork.placing)
        with saved(painter):
            painter.setTransform(QTransform(a, b, c, d, e, f), combine=True)
            painter.drawImage(0, 0, QImage.fromData(pictures[board.artwork.picture]))
