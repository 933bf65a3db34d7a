"""The Play test window."""

import multiprocessing

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from hexboard.playtest.runs import LENGTH
from tests.support import SWORD, figure, table

A = figure("A", (6, 7), side="Blue", facing="N", weapons=[SWORD])
B = figure("B", (6, 4), side="Red", facing="S", weapons=[SWORD])
PATIENCE = 60_000


def type_in(box, text):
    box.selectAll()
    QTest.keyClicks(box, text)


def test_a_run_opens_on_the_board_and_undo_leads_back(sit_down, qtbot):
    gm = sit_down(table(A, B))
    before = gm.encounter
    gm.menu("Play test", "Compare")
    panel = gm.dialog
    type_in(panel.questions.runs, "1")
    QTest.keyClicks(panel.questions.against, "ten")
    gm.press(panel.start_button)
    qtbot.waitUntil(lambda: panel.answers.results is not None, timeout=PATIENCE)
    assert not panel.isModal() and gm.encounter is before
    assert panel.answers.table.topLevelItem(0).text(2) == "ten-ap"
    pictures = []
    for tab in panel.answers.tabs.buttons.values():
        gm.press(tab)
        pictures.append(panel.answers.grab().toImage())
    assert pictures[0] != pictures[1] != pictures[2]
    gm.press(panel.open_button)
    qtbot.waitUntil(lambda: gm.encounter is not before, timeout=PATIENCE)
    assert float(gm.encounter.now) == panel.answers.tally.total(LENGTH)
    gm.focus()
    gm.keys("Ctrl+Z")
    assert gm.encounter == before and not panel.isVisible()
    gm.keys("Ctrl+T")
    assert gm.dialog is panel and panel.answers.results


def test_bad_input_is_explained_and_cancel_leaves_no_worker(sit_down, qtbot):
    gm = sit_down(table(A, B))
    gm.menu("Play test", "Sweep")
    panel = gm.dialog
    type_in(panel.questions.number.lineEdit(), "A.skill")
    QTest.keyClick(panel.questions.number.completer().popup(), Qt.Key.Key_Escape)
    type_in(panel.questions.values, "9")
    gm.press(panel.start_button)
    assert panel.complaint.text().startswith("Values: '9' is not a range")
    type_in(panel.questions.values, "9:14")
    gm.press(panel.start_button)
    qtbot.waitUntil(lambda: bool(multiprocessing.active_children()), timeout=PATIENCE)
    gm.press(panel.cancel_button)
    qtbot.waitUntil(lambda: not multiprocessing.active_children(), timeout=PATIENCE)
    assert panel.start_button.isVisible() and panel.answers.results is None
