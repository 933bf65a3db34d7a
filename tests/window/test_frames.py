"""What the window keeps from one frame to the next must never show, and an idle window does nothing."""

import os
import random
import subprocess
import sys
from functools import reduce

import numpy as np
import pytest
import shapely
from PySide6.QtCore import QAbstractAnimation, QEvent, QObject, QPoint, QRectF, QTimer
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QApplication

from hexboard.engine import edit, edits, play_out
from hexboard.geometry import Hex
from hexboard.model.fog_events import FogPainted
from hexboard.render.board.shade import Shade
from hexboard.render.shapes import HEX
from hexboard.sight import patches_of, veil_of
from tests.shadows import scattered_walls
from tests.support import figure, order, table

PANNED = """
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication
from hexboard.ui.startup.app import first_window
from tests.window.driver import Gm

app = QApplication([])
gm = Gm(first_window())
gm.view.zoom_to(1.3)
for message in ("", "This stays where it is"):
    if message:
        gm.document.told.emit(message, False)
    for step in range(12):
        gm.view.pan(QPoint(17, -9) * (1 if message else -1))
        app.processEvents()
    panned = gm.window.screen().grabWindow(gm.window.winId()).toImage()
    gm.view.viewport().repaint()
    print(panned == gm.window.screen().grabWindow(gm.window.winId()).toImage())
"""


@pytest.mark.parametrize("factor", [1.0, 1.25, 2.0])
def test_a_panned_board_looks_like_one_painted_afresh(factor):
    environment = {**os.environ, "QT_SCALE_FACTOR": str(factor)}
    done = subprocess.run([sys.executable, "-c", PANNED], env=environment, capture_output=True, text=True, check=True)
    assert done.stdout.split() == ["True", "True"]


def test_the_lanes_follow_a_drag_as_if_painted_afresh(sit_down):
    gm = sit_down()
    lanes = gm.window.timeline.lanes.viewport()

    def on_screen():
        QApplication.processEvents()
        window = gm.window.screen().grabWindow(gm.window.winId()).toImage()
        return window.copy(lanes.rect().translated(lanes.mapTo(gm.window, QPoint())))

    me = gm.document.figure
    before = on_screen()
    gm.pick_up(me.name)
    for length in (3, 1):
        gm.carry(gm.view.board.layout.place(reduce(Hex.neighbour, [me.facing] * length, me.at)))
        dragging = on_screen()
        gm.window.timeline.lanes.refresh()
        assert before != dragging == on_screen()
    gm.keys("Esc")
    assert on_screen() == before


@pytest.mark.parametrize("hexes", [1, 7])
def test_the_board_follows_a_drag_as_if_painted_afresh(sit_down, hexes):
    me, foe = figure("A", (4, 6), side="Us", hexes=hexes), figure("B", (12, 3), side="Them")
    gm = sit_down(table(me, foe, board={"columns": 16, "rows": 12}))

    def on_screen():
        gm.wait_for_the_tool()
        QApplication.processEvents()
        return gm.window.screen().grabWindow(gm.window.winId()).toImage()

    gm.pick_up("A")
    for place in ((6, 6), (8, 6), (10, 6), (14, 10), (8, 3), "B", (7, 7), (17, 6), (2, 10), (4, 6), (6, 9)):
        gm.carry(place)
        dragging = on_screen()
        gm.view.viewport().repaint()
        assert dragging == on_screen(), place


def opacities(shade, veil):
    """Twenty pixels to a hex width, over 20 × 20 of them."""
    image = QImage(400, 400, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    with QPainter(image) as painter:
        painter.scale(20 / HEX, 20 / HEX)
        shade.paint(painter, veil, QRectF(0, 0, 20 * HEX, 20 * HEX))
    return np.frombuffer(image.constBits(), np.uint32).reshape(400, 400) >> 24


@pytest.mark.parametrize("seed", range(3))
def test_the_gm_s_shade_agrees_with_the_players_fog(qapp, seed):
    board = {"columns": 24, "rows": 21, "walls": scattered_walls(30, 20, seed).tolist()}
    hero, sides = figure(at=(12, 11), side="Us"), {"Us": {"players": True}}
    game, shade, rng = table(hero, board=board, fog=True, sight=7, sides=sides), Shade(), random.Random(seed)
    for hides in (True, False, True):
        with game.gesture("Explore") as draft:
            area = shapely.Point(rng.uniform(5, 15), rng.uniform(5, 15)).buffer(2)
            (me,) = draft.encounter.figures.values()
            edit(
                draft, edits.place(draft.encounter, me.id, me.at + me.facing.turned(rng.randrange(6)).offset, me.facing)
            )
            edit(draft, [FogPainted(patches_of(area, hides=hides))])
        opacities(shade, veil_of(game.encounter))
    game.history.undo()
    veil = veil_of(game.encounter)
    painted, points = opacities(shade, veil), shapely.points(np.random.default_rng(seed).uniform(0, 20, (3000, 2)))
    points = points[np.minimum(*(shapely.distance(each.boundary, points) for each in (veil.lit, veil.known))) > 0.15]
    expected = np.select([shapely.contains(veil.lit, points), shapely.contains(veil.known, points)], [0, 12], 30)
    x, y = (shapely.get_coordinates(points) * 20).astype(int).T
    assert set(expected) == {0, 12, 30}
    assert np.abs(painted[y, x] / 2.55 - expected).max() < 1
    assert (painted == opacities(Shade(), veil)).all()


def test_a_token_shows_its_wound_when_the_replay_gets_to_it(sit_down):
    sword = {"name": "Sword", "skill": 30, "damage": "1d+2 cr", "reach": "1"}
    figures = figure(weapons=[sword]), figure("B", (6, 5), hp=40, defence="none"), figure("C", (2, 11))
    orders = [order("A", "attack", target="B"), order("C", "move", to=(2, 1))]
    gm = sit_down(table(*figures, orders=orders, dice="auto"))
    token, healths = gm.view.board_scene.tokens[gm.figure("B").id], []
    gm.document.playback.ticked.connect(lambda: healths.append((gm.document.playback.frame.now, token.look.health)))
    gm.document.attempt("Play", play_out)
    while gm.document.playback.frame:
        QApplication.processEvents()
    assert len(healths) > 1 and all((health < 1) == (now >= 0.5) for now, health in healths)


class Stirrings(QObject):
    def __init__(self):
        super().__init__()
        self.seen = []

    def eventFilter(self, watched, event):
        if event.type() in (QEvent.Type.Paint, QEvent.Type.Timer, QEvent.Type.UpdateRequest):
            self.seen.append((watched, event.type()))
        return False


def test_an_idle_window_paints_nothing_and_runs_no_timer(sit_down, qapp, qtbot):
    gm, stirrings = sit_down(), Stirrings()
    gm.keys("F9")
    gm.focus()
    gm.drag("Thrax", (6, 4))
    gm.keys("Space")
    gm.click("Mira")
    gm.view.zoom_to(0.9, hurried=True)
    qtbot.waitUntil(lambda: not gm.view.tiles.hurried)
    qtbot.wait(300)
    qapp.installEventFilter(stirrings)
    qtbot.wait(1200)
    qapp.removeEventFilter(stirrings)
    ours = {gm.window, *gm.window.findChildren(QObject)}
    assert [each for each in stirrings.seen if each[0] in ours] == []
    assert not [timer for timer in gm.window.findChildren(QTimer) if timer.isActive()]
    assert not [each for each in gm.window.findChildren(QAbstractAnimation) if each.state() is each.State.Running]
