"""Makes the README's picture, from the real window: `python -m tests.manual.screenshot`."""

import os
import tempfile

from PySide6.QtWidgets import QApplication, QPushButton

from hexboard.ui.startup.app import first_window
from tests.manual.pages import ROOT
from tests.window.driver import Gm

with tempfile.TemporaryDirectory() as home:
    os.environ["HEXBOARD_HOME"] = home
    application = QApplication(["hexboard", "-platform", "offscreen"])
    gm = Gm(first_window())
    gm.window.desk.theme.choose("dark")
    gm.press(next(each for each in gm.window.findChildren(QPushButton) if each.text() == "Got it"))
    gm.view.frame_the_fight()
    gm.drag("Mira", (6, 8))
    gm.drag("Orc", (11, 5))
    gm.drag("Archer", "Mira")
    gm.pick_up("Thrax")
    gm.carry((11, 7))
    application.processEvents()
    assert gm.window.grab().save(str(ROOT / "docs" / "pictures" / "board.png"))
    gm.window.desk.autosave.close()
