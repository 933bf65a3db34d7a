"""The window on a laptop: the board keeps most of it, and the list shows everyone."""

import pytest
from PySide6.QtCore import QEvent, QObject, QPoint, QRect
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from hexboard.systems import system_of
from hexboard.ui.panels.lanes import ROW
from hexboard.ui.state.settings import Settings
from tests.support import SWORD, figure, table
from tests.window.driver import RIGHT

SYSTEMS = ["gurps-ap", "gurps-turns", "gunplay", "ten-ap", "sagatafl"]
TYPED_HEROES = {"dice": "auto", "seed": 2, "sides": {"Heroes": {"dice": "typed"}}}


def nine(rules="gurps-ap", row=6):
    heroes = [
        figure(name, (3 + 2 * n, row + 1), side="Heroes", weapons=[SWORD], base_move=5 + n / 2)
        for n, name in enumerate(["Thrax", "Mira", "Odo", "Brann"])
    ]
    foes = [
        figure(name, (3 + 2 * n, row), facing="S", side="Foes", weapons=[SWORD], base_move=5.25 + n / 2)
        for n, name in enumerate(["Orc 1", "Orc 2", "Skeleton", "Ogre", "Dragon"])
    ]
    return table(*heroes, *foes, rules=rules, board={"columns": 16, "rows": 12}, **TYPED_HEROES)


def play_to_a_roll(gm):
    """The first that is asked in a blow, past any for initiative or points."""
    for _ in range(60):
        question = gm.document.question
        if question and question.roll and question.kind in ("attack", "defence"):
            return question
        before = gm.encounter
        if not question:
            gm.keys("N")
        if gm.encounter is before:
            gm.keys("Space")
    raise AssertionError("no roll was asked for")


def in_window(gm, widget):
    return QRect(widget.mapTo(gm.window, QPoint()), widget.size())


def assert_all_in_view(gm):
    lanes, window = gm.window.timeline.lanes, gm.window
    assert (window.width(), window.height()) == (1366, 768)
    assert len(lanes.subjects) == 9 and lanes.top_of(0) > 0 and lanes.top_of(8) + ROW <= lanes.viewport().height()
    assert window.rect().contains(in_window(gm, lanes)) and window.rect().contains(in_window(gm, window.roster))
    assert all(gm.view.rect().contains(gm.view.position_of(each.at)) for each in gm.encounter.figures.values())
    assert gm.view.width() * gm.view.height() > 1366 * 768 / 2


@pytest.mark.parametrize("rules", SYSTEMS)
def test_the_board_has_over_half_of_the_window_before_during_and_after_a_question(sit_down, rules):
    gm = sit_down(nine(rules))
    board, corner = in_window(gm, gm.view), gm.spot((1, 1))
    assert_all_in_view(gm)
    play_to_a_roll(gm)
    assert gm.window.strip.entry.isVisible() and board.contains(in_window(gm, gm.window.strip))
    assert_all_in_view(gm)
    assert (in_window(gm, gm.view), gm.spot((1, 1))) == (board, corner)
    while gm.document.question:
        gm.keys("Space")
    assert not gm.window.strip.entry.isVisible()
    assert_all_in_view(gm)
    assert (in_window(gm, gm.view), gm.spot((1, 1))) == (board, corner)


@pytest.mark.parametrize("row", [1, 6, 11])
def test_a_question_floats_clear_of_both_figures(sit_down, row):
    gm = sit_down(nine(row=row))
    blow = play_to_a_roll(gm).task
    card = in_window(gm, gm.window.strip).adjusted(-15, -15, 15, 15)
    assert not any(card.contains(gm.spot(gm.encounter.figures[key].name)) for key in (blow.attacker, blow.target))


def test_a_notice_floats_under_the_question_and_takes_no_room_from_the_board(sit_down):
    gm = sit_down(nine(row=1))
    board = in_window(gm, gm.view)
    play_to_a_roll(gm)
    gm.window.notices.post("test", "Not saved: the disk is full. " * 8)
    gm.settle()
    notice = in_window(gm, gm.window.notices)
    assert in_window(gm, gm.view) == board and board.contains(notice)
    assert not notice.intersects(in_window(gm, gm.window.strip))


def test_with_turns_the_list_is_in_the_order_of_play_and_says_who_is_next(sit_down):
    gm = sit_down(nine("gurps-turns"))
    gm.keys("Space")
    listed, rows = gm.window.timeline.lanes.subjects, gm.window.roster.rows
    by_speed = ["Dragon", "Ogre", "Brann", "Skeleton", "Odo", "Orc 2", "Mira", "Orc 1", "Thrax"]
    assert [each.name for each in listed] == by_speed
    states = [rows.state_of(each, system_of(gm.encounter).reporter.summary(gm.encounter, each)) for each in listed]
    assert [words[0][0] if words else "" for words in states[:3]] == ["its turn", "next", ""]


def test_the_list_shows_the_points_that_are_left(sit_down):
    gm = sit_down(table(figure("A"), figure("B", (2, 2)), rules="ten-ap"))
    gm.keys("Space")
    name = gm.document.figure.name

    def left():
        mover = gm.figure(name)
        return int(gm.window.roster.rows.points_of(mover, gm.document.system.reporter.summary(gm.encounter, mover)))

    column, row = gm.fight.figures[name].at
    assert left() == 10
    gm.drag(name, (column, row - 1))
    assert left() == 10 - gm.fight.actions[-1].cost < 10


def test_the_fallen_go_to_the_end_of_their_side(sit_down):
    gm = sit_down(nine())
    gm.menu("Figure", "The GM's word", "Knock")
    assert [gm.lane(name) for name in ("Mira", "Thrax", "Orc 1")] == [0, 3, 4]


def test_a_side_folds_and_unfolds_from_its_tab_and_its_menu(sit_down):
    gm = sit_down(nine())
    lanes = gm.window.timeline.lanes
    gm.roster("Heroes", x=10)
    assert len(lanes.subjects) == 6
    gm.roster("Heroes")
    assert len(gm.document.selection) == 4
    gm.roster("Heroes", button=RIGHT)
    gm.pick("Fold")
    assert len(lanes.subjects) == 9


def test_the_whole_sheet_is_one_key_away_and_follows_the_selection(sit_down):
    gm = sit_down(table(figure("<b>A</b>", st=17, weapons=[SWORD]), figure("B", (2, 2), st=8)))
    sheet = gm.window.sheet_card
    gm.keys("I")
    assert sheet.isVisible() and "ST 17" in sheet.page.toPlainText() and "Sword" in sheet.page.toPlainText()
    gm.roster("B")
    assert "ST 8" in sheet.page.toPlainText()
    gm.keys("Esc")
    assert not sheet.isVisible()


def test_the_card_has_its_parts_in_the_same_places_under_every_system(sit_down):
    places = set()
    for rules in SYSTEMS:
        gm = sit_down(nine(rules))
        gm.roster("Thrax")
        card = gm.window.figure_panel
        assert card.tiles.numbers and card.attacks.topLevelItem(0).text(0).startswith("Sword")
        places.add(
            tuple(in_window(gm, part).getRect() for part in (card.pools, card.hurt_box, card.tiles, card.attacks))
        )
    assert len(places) == 1


def test_a_click_on_an_attack_of_the_card_and_on_a_foe_orders_it(sit_down):
    gm = sit_down(nine())
    attacks = gm.window.figure_panel.attacks
    gm.press(attacks.viewport(), attacks.visualItemRect(attacks.topLevelItem(0)).center())
    gm.click("Orc 1")
    assert gm.figure("Thrax").plans[0].order.target == gm.figure("Orc 1").id


def test_a_long_name_is_cut_in_menus_and_does_not_widen_the_window(sit_down):
    gm = sit_down(table(figure("W" * 190 + " 2", side="S" * 190), figure("B", (2, 2))))
    gm.menu("Edit", "Select or drop")
    assert QApplication.activePopupWidget().sizeHint().width() < 1100 and gm.window.width() == 1366


def test_the_dividers_that_the_first_release_saved_still_open(sit_down):
    gm = sit_down(nine())
    gm.window.divider.setSizes([965, 400])
    settings = Settings()
    for name in ("whole", "table", "side"):  # each was a plain QSplitter's state
        settings.put(f"divide-{name}", gm.window.divider.saveState() if name == "whole" else "spoilt")
    assert sit_down(nine()).window.divider.sizes() == [965, 400]


def test_the_lanes_of_a_running_clock_look_as_they_do_when_it_is_stopped_there(sit_down):
    gm = sit_down(nine())
    gm.document.runs_by_itself = False
    gm.keys("Ctrl+A", "R")
    gm.document.run()
    playback, lanes = gm.document.playback, gm.window.timeline.lanes
    playback._animation.pause()
    lanes.viewport().grab()
    playback.frame = gm.document.table.history.at(time := gm.encounter.now / 2)
    playback.ticked.emit()
    assert gm.bars("Brann") == [("Ready", "0", "5/13")] and len(lanes.row(3).bars) == 1
    running = lanes.viewport().grab().toImage()
    gm.document.scrub(time)
    stopped = lanes.viewport().grab().toImage()
    spots = [(round(lanes.scale.x(time)) + dx, round(lanes.top_of(row)) + 3) for dx in (-9, 9) for row in (1, 2)]
    colours = [running.pixel(*spot) for spot in spots]
    assert len(set(colours)) == 2 and colours == [stopped.pixel(*spot) for spot in spots]


class Paints(QObject):
    count = 0

    def eventFilter(self, watched, event):
        self.count += event.type() in (QEvent.Type.Paint, QEvent.Type.LayoutRequest)
        return False


def test_an_idle_window_paints_nothing(sit_down):
    gm = sit_down(nine())
    gm.keys("I")
    QTest.qWait(100)
    paints = Paints()
    for widget in gm.window.findChildren(QWidget):
        widget.installEventFilter(paints)
    QTest.qWait(250)
    assert paints.count == 0
    gm.keys("Esc")
    assert paints.count > 0
