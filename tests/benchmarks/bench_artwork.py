"""Drawing a window's worth of artwork, against the same for a small map."""

import random
import tempfile
from pathlib import Path

from PySide6.QtCore import QBuffer, QRectF
from PySide6.QtGui import QImage, QPainter

from hexboard import files
from hexboard.render.board.artwork import paint_artwork
from hexboard.render.board.snapshot import start_qt
from hexboard.render.shapes import HEX, board_rect, smooth
from tests.benchmarks.measure import Result, medians
from tests.maps import layer, png, tmx, written

_WIDTH, _HEIGHT = 1024, 512


def _frames(table, hex_pixels):
    """Each call draws a whole frame, somewhere else."""
    board, scale, chance = table.encounter.board, hex_pixels / HEX, random.Random(hex_pixels)
    image, whole = QImage(_WIDTH, _HEIGHT, QImage.Format.Format_ARGB32_Premultiplied), board_rect(board)

    def frame():
        area = QRectF(0, 0, _WIDTH / scale, _HEIGHT / scale)
        room = whole.size() - area.size()
        area.moveTo(chance.random() * max(0, room.width()), chance.random() * max(0, room.height()))
        with QPainter(image) as painter:
            smooth(painter)
            painter.scale(scale, scale)
            painter.translate(-area.topLeft())
            paint_artwork(painter, board, table.pictures, area)

    frame()
    return frame


def _picture(folder, side):
    buffer = QBuffer()
    QImage.fromData(png(64, 64, lambda x, y: (4 * x, 4 * y, 0))).scaled(side, side).save(buffer, "JPEG")
    return files.open_file(written(folder / "map.jpg", buffer.data().data())).table


def _tiles(folder, side):
    gids = random.Random(0).choices(range(1, 5), k=side * side)
    return files.open_file(tmx(folder, layer(gids, "zlib"), width=side, height=side)).table


def run():
    start_qt()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        large, small, tiles = _picture(folder, 8000), _picture(folder, 1000), _tiles(folder, 1000)
    for pixels in (12, 30):
        times = medians(_frames(large, pixels), _frames(small, pixels))
        yield Result(f"a picture of 8,000 pixels against 1,000, at {pixels} a hex", *times, at_most_times=2)
    for pixels in (1, 15, 20, 50):
        times = medians(_frames(tiles, pixels), _frames(small, 40))
        yield Result(f"unseen tiles of 1,000 × 1,000 at {pixels} a hex, against a picture", *times, at_most_times=25)
