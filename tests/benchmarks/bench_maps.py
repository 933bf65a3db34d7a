"""Drawing and editing 1,000 × 1,000 hexes, against 100 × 100 with the same ground in view."""

import math
import random
import statistics
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication

from hexboard.engine import Table
from hexboard.files import Opened
from hexboard.model import Board, Wall, WallKind
from hexboard.model.board import CHUNK, chunk_key
from hexboard.model.events import Began
from hexboard.render.shapes import spot
from hexboard.systems import load_rules
from hexboard.ui.startup.app import first_window
from tests.benchmarks.measure import Result, milliseconds
from tests.window.driver import Gm

MIDDLE = (44, 50)


def dungeon(side):
    """A third of it painted at random, and a wall for every 200 hexes: 5,000 on the larger map."""
    rng = random.Random(1)
    chunk = bytes(rng.choice((0, 0, 0, 0, 0, 0, 1, 2, 3)) for _ in range(CHUNK * CHUNK))
    blocks = range(math.ceil(side / CHUNK))
    corners = [(x, y) for x in range(5, side * 17 // 20, 17) for y in range(5, side, 10)]
    walls = [Wall(1, (MIDDLE, (MIDDLE[0] + 1, MIDDLE[1])), WallKind.DOOR)]
    walls += [Wall(number, ((x, y), (x + 4, y + 2))) for number, (x, y) in enumerate(corners, 2)]
    chunks = {chunk_key(across, down): chunk for across in blocks for down in blocks}
    return replace(Board.blank(side, side), chunks=chunks, walls=tuple(walls))


def frames(gms, work, count):
    """Milliseconds for each window. They take turns, so that a busy moment on the machine hurts each alike."""

    def frame(gm, number):
        work(gm, number)
        QApplication.processEvents()

    for gm in gms:
        gm.view.zoom_to(1)
        gm.view.centerOn(spot(MIDDLE))
        gm.settle()
    turns = [[milliseconds(partial(frame, gm, number)) for gm in gms] for number in range(count)]
    return list(zip(*turns, strict=True))


def pan(gm, _number):
    gm.view.pan(QPoint(-12, -12))


def zoom(gm, number):
    gm.view.zoom_to(gm.view.zoom * (0.9 if number < 45 else 1 / 0.9), hurried=True)


def door(gm, _number):
    gm.click(gm.view.mapFromScene(spot((MIDDLE[0] + 0.5, MIDDLE[1]))))


def stroke(gm, number):
    column, row = 42 + number % 18, 49 + number // 18
    gm.drag((column, row), (column, row + 3))


def run():
    _application = QApplication.instance() or QApplication([])
    gms = [Gm(first_window(Opened(Table.set_up(Began(load_rules(), dungeon(side)))))) for side in (1000, 100)]
    panning, zooming, doors = frames(gms, pan, 120), frames(gms[:1], zoom, 90), frames(gms, door, 30)
    for gm in gms:
        gm.focus()
        gm.keys("T")
    strokes = frames(gms, stroke, 30)
    for gm in gms:
        assert len(gm.document.table.history.commits) > 55, "the clicks changed nothing"
        gm.window.hide()
    for name, times in (("a frame of panning", panning), ("a brush stroke", strokes), ("a door", doors)):
        yield Result(name, *map(statistics.median, times), at_most_times=1.5)
    for name, times, aim in (("panning", panning, 16), ("zooming", zooming, 33)):
        yield Result(f"{name}, 95th percentile", statistics.quantiles(times[0], n=20)[-1], aim, at_most_times=1)
