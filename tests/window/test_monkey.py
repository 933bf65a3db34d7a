"""Whatever is pressed, nothing raises, the clock can go on, and the fight reopens as it was.

For a longer hunt, set HEXBOARD_MONKEY to the first seed, the last, and the steps of each, as in "10 40 300".
"""

import os

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QAbstractButton, QFileDialog, QLabel, QMessageBox, QWidget

from hexboard import engine, files
from hexboard.basics.places import bundled
from hexboard.bots import opposition
from hexboard.engine.watchdog import WatchedDraft
from hexboard.files.samples import open_sample
from hexboard.files.scenario.export import export_scenario
from hexboard.model import Answer
from tests.window.monkey import Monkey

SAMPLES = ["ambush", "ford", "yard", "depot", "holm"]
FIRST, LAST, STEPS = map(int, os.environ.get("HEXBOARD_MONKEY", "0 4 50").split())
MARKUP = "<b>x</b>"


@pytest.fixture(autouse=True)
def _nothing_outside_the_window(monkeypatch):
    monkeypatch.setattr(QDesktopServices, "openUrl", staticmethod(lambda _: True))
    monkeypatch.setattr(QMessageBox, "exec", lambda _: QMessageBox.StandardButton.Cancel)
    monkeypatch.setattr(QFileDialog, "exec", lambda _: 0)


def the_clock_can_go_on(start):
    """Space is pressed on a copy of the fight."""
    now = start
    for _ in range(60 + 60 * len(start.figures)):
        draft = WatchedDraft(now)
        if now.questions:
            engine.answer(draft, Answer(now.questions[0].id))
            opposition.answer_for_bots(draft)
        else:
            opposition.run_to_decision(draft)
        now = draft.encounter
        if now.now >= start.now + 1 or all(each.down for each in now.figures.values()):
            return True
    return False


def check_that_it_reopens(table, folder):
    files.save(table, folder / "fight.hexboard")
    again = files.open_file(folder / "fight.hexboard").table
    for part in ("now", "figures", "markers", "questions", "tasks", "sides", "settings", "fog", "counters"):
        assert getattr(again.encounter, part) == getattr(table.encounter, part), part
    assert list(again.encounter.log) == list(table.encounter.log)
    assert (again.history.redo_label, again.history.tips()) == (table.history.redo_label, table.history.tips())
    export_scenario(table.encounter, folder / "fight.toml")
    assert not files.open_file(folder / "fight.toml").imported


def check_that_text_stays_text(window):
    for each in window.findChildren(QWidget):
        assert MARKUP not in each.toolTip()
        assert not (isinstance(each, QLabel) and MARKUP in each.text() and each.textFormat() != Qt.TextFormat.PlainText)
        assert not (isinstance(each, QAbstractButton) and "A&B" in each.text())
    assert window.minimumSizeHint().width() <= 1366


@pytest.mark.parametrize("seed", range(FIRST, LAST + 1))
def test_a_monkey_breaks_nothing(sit_down, tmp_path, seed):
    gm = sit_down(open_sample(bundled("resources", "samples", f"{SAMPLES[seed % len(SAMPLES)]}.toml")))
    monkey = Monkey(gm, seed)
    if seed % 3 != 2:
        gm.menu("Fight", "Dice and", "Typed")
    if seed % 4 == 0:
        gm.menu("Map", "Fog")
        gm.keys("F9")
    for step in range(1, STEPS + 1):
        monkey.step(step)
        if step % 10 == 0:
            assert the_clock_can_go_on(gm.encounter)
        if step % 50 == 0:
            check_that_text_stays_text(gm.window)
            check_that_it_reopens(gm.document.table, tmp_path)
