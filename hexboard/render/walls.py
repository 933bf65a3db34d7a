"""Walls, doors and windows."""

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QPainter

from hexboard.model import Board, WallKind
from hexboard.render.ink import Ink
from hexboard.render.shapes import HEX, extent, pen, saved
from hexboard.spatial import walls_of


def paint_walls(painter: QPainter, board: Board, area: QRectF, ink: Ink) -> None:
    index = walls_of(board).every
    near = index.near(*extent(area.adjusted(-HEX, -HEX, HEX, HEX)))
    lines = [QLineF(*ends) for ends in (index.segments[near].reshape(-1, 4) * HEX).tolist()]
    owned = list(zip((index.owners[n] for n in near.tolist()), lines, strict=True))
    with saved(painter):
        if plain := [line for wall, line in owned if wall.kind is WallKind.WALL]:
            painter.setPen(pen(ink.wall, 6))
            painter.drawLines(plain)
        for wall, line in owned:
            if wall.kind is not WallKind.WALL:
                _paint_opening(painter, line, ink.door if wall.kind is WallKind.DOOR else ink.window, wall.open, ink)


def _paint_opening(painter: QPainter, line: QLineF, colour: str, is_open: bool, ink: Ink) -> None:
    if is_open:
        painter.setPen(pen(colour, 2, Qt.PenStyle.DotLine))
        painter.drawLine(line)
        line = QLineF(line)
        line.setAngle(line.angle() + 70)
        line.setLength(min(line.length(), HEX) * 0.6)
    for stroke, width in ((ink.wall, 6 if is_open else 10), (colour, 3.5 if is_open else 7)):
        painter.setPen(pen(stroke, width))
        painter.drawLine(line)
