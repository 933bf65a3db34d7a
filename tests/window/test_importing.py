"""Dropping maps on the window, fitting the grid, and naming the tiles."""

import math
import threading

import pytest
import shapely
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QProgressBar, QPushButton

from hexboard import files
from hexboard.basics.progress import Cancelled
from hexboard.geometry import Layout
from hexboard.model.artwork import pixel_under, placed
from hexboard.model.fog_events import FogPainted
from hexboard.render.shapes import spot
from hexboard.sight import patches_of
from hexboard.ui.commands import open_fight
from hexboard.ui.widgets import progress
from tests.maps import layer, png, tmx, uvtt, written
from tests.support import figure, order, table
from tests.window.driver import LEFT, NONE


@pytest.fixture
def gm(sit_down, monkeypatch):
    monkeypatch.setattr(progress, "_UNNOTICED", 30)  # a busy machine must not bring up the bar
    return sit_down(table(figure("A", (2, 2)), figure("B", (3, 2))))


def drop_file(gm, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path))])
    for kind in (QDragEnterEvent, QDropEvent):
        QApplication.sendEvent(gm.window, kind(QPointF(300, 300), Qt.DropAction.CopyAction, data, LEFT, NONE))
    gm.settle()


def on_picture(gm, pixel):
    return gm.view.mapFromScene(spot(placed(gm.encounter.board.artwork.placing, pixel)))


def test_a_dropped_map_keeps_the_figures_and_is_one_undo(gm, tmp_path):
    before = gm.encounter
    drop_file(gm, written(tmp_path / "crypt.dd2vtt", uvtt()))
    gm.fill({"One square is": "900 yd"})
    assert "limit of 1,000" in gm.dialog.error.text()
    gm.fill({"One square is": "2 yd"})
    board = gm.encounter.board
    assert (board.rows, len(board.walls), gm.encounter.figures) == (6, 5, before.figures)
    assert not {wall.id for wall in board.walls} & set(before.figures)
    assert gm.encounter.last_id == max(wall.id for wall in board.walls)
    assert board.artwork.picture in gm.document.table.pictures
    gm.keys("Ctrl+Z")
    assert gm.encounter.board is before.board


def test_figures_off_the_new_map_come_onto_it_in_formation(sit_down, gm, tmp_path):
    gm = sit_down(table(figure("A", (9, 11)), figure("B", (10, 11))))
    apart = gm.figure("B").at - gm.figure("A").at
    drop_file(gm, written(tmp_path / "crypt.dd2vtt", uvtt()))
    gm.fill({})
    assert gm.figure("A").at in gm.encounter.board
    assert gm.figure("B").at - gm.figure("A").at == apart


def test_opening_a_map_starts_a_new_encounter_and_a_picture_fills_its_placeholder(gm, tmp_path):
    open_fight.open_anew(gm.window.desk, written(tmp_path / "crypt.dd2vtt", uvtt(image="")))
    gm.fill({})
    assert (gm.encounter.settings.title, gm.encounter.figures) == ("crypt", {})
    assert "holds no picture" in gm.message
    drop_file(gm, written(tmp_path / "art.png", png(12, 6)))
    assert (len(gm.encounter.board.walls), bool(gm.encounter.board.artwork.picture)) == (5, True)


def test_a_bad_file_leaves_the_encounter_alone(gm, tmp_path):
    before = gm.encounter
    drop_file(gm, tmx(tmp_path, layer([1] * 6), orientation="orthogonal"))
    assert "map.tmx: this Tiled map has a square grid" in gm.message
    assert gm.encounter is before


def test_a_picture_is_fitted_by_a_drag(gm, tmp_path):
    drop_file(gm, written(tmp_path / "art.png", png(300, 200)))
    gm.drag(on_picture(gm, (50, 100)), on_picture(gm, (250, 100)))
    gm.fill({"The line's length": "30 ft"})
    assert gm.encounter.board.artwork.placing[0] == pytest.approx(10 / 200, rel=0.01)
    assert (gm.encounter.board.rows, gm.view.gesture) == (10, None)


def test_a_picture_is_fitted_by_three_centres(gm, tmp_path):
    drop_file(gm, written(tmp_path / "art.png", png(300, 200)))
    gm.click(on_picture(gm, (200, 100)))
    gm.keys("Backspace")
    for pixel in ((30, 30), (230, 30), (110, 168.6)):
        gm.click(on_picture(gm, pixel))
    gm.fill({"Steps from 1 to 2": 10, "Steps from 1 to 3": 8})
    layout, placing = gm.encounter.board.layout, gm.encounter.board.artwork.placing
    assert layout is Layout.POINTY
    nearest = layout.centre(layout.hex_at(placed(placing, (130, 99.3))))
    assert math.dist(pixel_under(placing, nearest), (130, 99.3)) < 1


def test_the_terrain_of_tiles_is_asked_once_and_remembered(gm, tmp_path):
    def top_row():
        board = gm.encounter.board
        return [board.terrain_at(board.layout.hex(column, 1)).name for column in (1, 2, 3)]

    drop_file(gm, tmx(tmp_path, layer([1, 2, 3, 1, 1, 1])))
    tiles = gm.dialog.list
    gm.press(tiles.viewport(), tiles.visualItemRect(tiles.item(1)).center())
    gm.press(gm.dialog.kinds["rough"])
    gm.press(gm.dialog.kinds["blocked"])
    gm.fill({})
    assert top_row() == ["open", "rough", "blocked"]
    drop_file(gm, tmx(tmp_path, layer([3, 1, 2, 1, 1, 1])))
    assert (gm.dialog, top_row()) == (None, ["blocked", "open", "rough"])

    gm.menu("Map", "Terrain of the tiles")
    gm.dialog.list.selectAll()
    gm.press(next(each for each in gm.dialog.findChildren(QPushButton) if each.text() == "As underneath"))
    gm.fill({})
    assert top_row() == ["open"] * 3


@pytest.mark.parametrize("cancel", [True, False])
def test_a_long_import_shows_progress_and_can_be_cancelled(gm, tmp_path, monkeypatch, qtbot, cancel):
    go_on, stopped, read_file = threading.Event(), threading.Event(), files.read_file

    def slowly(path, report, answers):
        report("Waiting", 0.4)
        go_on.wait(20)
        try:
            return read_file(path, report, answers)
        except Cancelled:
            stopped.set()
            raise

    monkeypatch.setattr(files, "read_file", slowly)
    monkeypatch.setattr(progress, "_UNNOTICED", 0)
    before = gm.encounter
    drop_file(gm, tmx(tmp_path, layer([0] * 6)))
    qtbot.waitUntil(lambda: gm.dialog.findChild(QProgressBar).value() == 40)
    if cancel:
        gm.press(gm.dialog.findChild(QPushButton))
    go_on.set()
    qtbot.waitUntil(stopped.is_set if cancel else lambda: gm.encounter.board.columns == 3)
    assert (gm.dialog, gm.encounter is before) == (None, cancel)


def test_what_was_explored_of_the_old_map_is_forgotten(gm, tmp_path):
    gm.document.edit("Reveal", lambda _: [FogPainted(patches_of(shapely.box(0, 0, 9, 9)))])
    drop_file(gm, written(tmp_path / "crypt.dd2vtt", uvtt()))
    gm.fill({})
    assert not gm.encounter.knowledge.by_hand


@pytest.mark.parametrize("start", [(2, 2), (9, 9)])
def test_a_move_under_way_stays_on_the_new_map(sit_down, gm, tmp_path, start):
    gm = sit_down(table(figure("A", start), orders=[order("A", "move", to=(2, 12))]))
    gm.fight.advance("1/2")
    drop_file(gm, written(tmp_path / "crypt.dd2vtt", uvtt()))
    gm.fill({})
    for _ in range(4):
        gm.keys("Space")
    assert gm.encounter.board.rows == 5
    assert gm.figure("A").at in gm.encounter.board


def test_a_save_that_has_lost_its_picture_opens_with_a_warning(gm, tmp_path):
    saved = files.open_file(written(tmp_path / "crypt.dd2vtt", uvtt())).table
    saved.pictures.clear()
    files.save(saved, tmp_path / "a.hexboard")
    drop_file(gm, tmp_path / "a.hexboard")
    assert "placeholder" in gm.message
    assert len(gm.encounter.board.walls) == 5
