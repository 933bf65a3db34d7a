"""Makes the manual's pictures of the real window: `python -m tests.manual.screenshot`."""

import os
import tempfile

from PySide6.QtWidgets import QApplication

from hexboard.model import RollKind
from hexboard.ui.startup.app import first_window
from hexboard.ui.state.settings import Settings
from tests.manual.pages import ROOT
from tests.window.driver import RIGHT, Gm


def keep(gm, name):
    gm.wait_for_the_tool()
    QApplication.processEvents()
    assert gm.window.grab().save(str(ROOT / "docs" / "pictures" / f"{name}.png"))


def play_to_a_late_defence(gm):
    for _ in range(300):
        question = gm.document.question
        if question and question.kind is RollKind.DEFENCE and gm.encounter.now > 2:
            return
        gm.keys("N" if not question and gm.document.figure.id in gm.window.roster.waiting else "Space")
    raise AssertionError("no hero had to defend")


with tempfile.TemporaryDirectory() as home:
    os.environ["HEXBOARD_HOME"] = home
    application = QApplication(["hexboard", "-platform", "offscreen"])
    Settings().put("first-hint", False)
    gm = Gm(first_window())
    gm.window.desk.theme.choose("dark")
    gm.view.frame_the_fight()
    gm.drag("Mira", (6, 8))
    gm.drag("Orc", (11, 5))
    gm.drag("Archer", "Mira")
    gm.pick_up("Thrax")
    gm.carry((11, 7))
    keep(gm, "board")

    gm.drop((11, 7))
    gm.roster("Heroes", button=RIGHT)
    gm.pick("Typed")
    play_to_a_late_defence(gm)
    keep(gm, "question")
    gm.window.desk.autosave.close()
