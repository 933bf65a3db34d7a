"""Terrain, the grid and its labels, in as much detail as the scale can show."""

from collections.abc import Mapping

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath

from hexboard.geometry import Layout
from hexboard.model import Board, Terrain
from hexboard.render.artwork import paint_artwork
from hexboard.render.ink import Ink
from hexboard.render.shapes import CENTRED, HEX, NO_BRUSH, NO_PEN, around, centre, extent, font, hexagon, pen, saved
from hexboard.spatial import OFF_MAP, terrain_block

# The least width of a hex, in pixels, at which each thing is worth drawing
_SHAPES_FROM, _PATTERNS_FROM, _LABELS_FROM = 11, 20, 36


def paint_ground(
    painter: QPainter,
    board: Board,
    pictures: Mapping[str, bytes],
    area: QRectF,
    hex_pixels: float,
    ink: Ink,
    labels: bool = True,
) -> None:
    columns, rows = board.layout.span(*extent(area))
    columns = range(max(columns.start, 1), min(columns.stop, board.columns + 1))
    rows = range(max(rows.start, 1), min(rows.stop, board.rows + 1))
    if not columns or not rows:
        return
    if hex_pixels < _SHAPES_FROM:
        _paint_from_afar(painter, board, columns, rows, ink)
        paint_artwork(painter, board, pictures, area)
        return
    layout, shape = board.layout, hexagon(board.layout)
    hexes = list(layout.hexes(columns, rows))
    middles = [centre(layout, at) for at in hexes]
    kinds = terrain_block(board, columns, rows).ravel().tolist()
    with saved(painter):
        for index in sorted(set(kinds)):
            own = [middle for middle, kind in zip(middles, kinds, strict=True) if kind == index]
            _paint_terrain(painter, layout, board.terrains[index], own, hex_pixels, ink)
        paint_artwork(painter, board, pictures, area)
        painter.setBrush(NO_BRUSH)
        painter.setPen(pen(ink.grid, max(1.0, 0.6 * HEX / hex_pixels)))
        for middle in middles:
            painter.drawPolygon(shape.translated(middle))
        if labels and hex_pixels >= _LABELS_FROM:
            painter.setFont(font(8))
            painter.setPen(QColor(ink.label))
            lift = QPointF(0, 18 if layout is Layout.FLAT else 15)
            for at, middle, kind in zip(hexes, middles, kinds, strict=True):
                if not board.terrains[kind].blocked:
                    painter.drawText(around(middle - lift, HEX, 10), CENTRED, layout.label(at))


def _paint_terrain(
    painter: QPainter, layout: Layout, terrain: Terrain, middles: list[QPointF], hex_pixels: float, ink: Ink
) -> None:
    colour = QColor(terrain.colour or ink.paper)
    painter.setPen(NO_PEN)
    painter.setBrush(colour)
    for middle in middles:
        painter.drawPolygon(hexagon(layout).translated(middle))
    if terrain.pattern and hex_pixels >= _PATTERNS_FROM:
        painter.setBrush(NO_BRUSH)
        painter.setPen(pen(colour.darker(122), 2.4 if terrain.pattern == "dots" else 1.1))
        motif = _motif(terrain.pattern)
        for middle in middles:
            painter.drawPath(motif.translated(middle))


def _motif(pattern: str) -> QPainterPath:
    """Strokes that fit inside a hex of either orientation."""
    path = QPainterPath()
    if pattern == "waves":
        for y in (-6, 3, 12):
            path.moveTo(-14, y)
            for x in (-14, 0):
                path.cubicTo(x + 5, y - 6, x + 9, y + 6, x + 14, y)
        return path
    slashes = [QLineF(-19, 6, -4, -9), QLineF(-15, 14, 8, -9), QLineF(-7, 18, 17, -6), QLineF(5, 18, 19, 4)]
    strokes = {
        "dots": [
            QLineF(x, y, x + 0.1, y) for x, y in ((-12, -4), (0, -7), (12, -4), (-6, 5), (6, 5), (-10, 14), (2, 15))
        ],
        "cross": [*slashes, *(QLineF(-line.x1(), line.y1(), -line.x2(), line.y2()) for line in slashes)],
    }
    for line in strokes.get(pattern, slashes):
        path.moveTo(line.p1())
        path.lineTo(line.p2())
    return path


def _paint_from_afar(painter: QPainter, board: Board, columns: range, rows: range, ink: Ink) -> None:
    """Each hex as two pixels, so that staggered lines can sit half a hex apart."""
    flat, block = board.layout is Layout.FLAT, terrain_block(board, columns, rows)
    lines = block.T if flat else block
    staggered = np.array(columns if flat else rows) % 2 == 0
    doubled = np.full((lines.shape[0], 2 * lines.shape[1] + 1), OFF_MAP, np.uint8)
    doubled[~staggered, :-1] = lines[~staggered].repeat(2, axis=1)
    doubled[staggered, 1:] = lines[staggered].repeat(2, axis=1)
    colours = np.zeros(256, np.uint32)
    colours[: len(board.terrains)] = [QColor(terrain.colour or ink.paper).rgba() for terrain in board.terrains]
    pixels = np.ascontiguousarray(colours[doubled.T if flat else doubled])
    image = QImage(pixels.data, pixels.shape[1], pixels.shape[0], QImage.Format.Format_ARGB32)
    pitch = HEX * 3**0.5 / 2
    across, down = (pitch, HEX) if flat else (HEX, pitch)
    size = (len(columns) + 0.5 * (not flat)) * across, (len(rows) + 0.5 * flat) * down
    with saved(painter):
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
        painter.drawImage(QRectF((columns.start - 1.5) * across, (rows.start - 1.5) * down, *size), image)
