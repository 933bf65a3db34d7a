"""Seeded random use of the real window: any key, click, drag or menu entry, at any moment."""

import random
import re

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QDialog, QDialogButtonBox, QLineEdit
from shiboken6 import isValid

from tests.window.driver import CTRL, LEFT, NONE, RIGHT, SHIFT

TEXTS = ["<b>x</b>", "=1+1", "A&B", "🐉🔥", "שלום עולם", "W" * 500, "", " ", "Orc", "Heroes", "%1 {0}"]
NUMBERS = ["0", "1", "2", "3", "7", "12", "-1", "-5", "1/3", "2.5", "30", "2d cut"]
KEYS = [
    *["Space"] * 10, *["Return", "Esc"] * 4, *"0011223AAFRNNGHOPSXXQEVBZCWTDLUKY.,[]", "Up", "Up", "Down", "Left",
    "Right", "Shift+Left", "Backspace", "Delete", "PgDown", "PgUp", "Shift+PgDown", "Home", "End", "Tab", "Tab",
    "Ctrl+A", "Ctrl+D", "Ctrl+K", "Ctrl+M", "Ctrl+F", "Ctrl+Shift+M", "Ctrl+Shift+F", "Ctrl+Shift+H", "Ctrl+2",
]  # fmt: skip
MID_DRAG = [*"QEWCGT[", "Esc", "Delete", "Ctrl+Z", "Ctrl+Shift+Z", "Space", "Ctrl+X", "PgDown"]
MENUS = ["Edit", "View", "Map", "Figure", "Figure", "Figure", "Fight", "Fight", "Fight"]
# These leave the window, take it over or run by themselves.
NEVER = re.compile(r"Fill screen|Show my rules|Theme|True scale|Watch bots|Full screen")


class Monkey:
    def __init__(self, gm, seed):
        self.gm, self.window, self.seed = gm, gm.window, seed
        self.random = random.Random(seed)

    def step(self, number):
        """Each step has its own seed, so that a run can be cut down to the few that show a fault."""
        self.random = random.Random(f"{self.seed}/{number}")
        if QApplication.activeWindow() is not self.window:
            self.gm.focus()
        weights = {
            self.drag: 20, self.click: 7, self.any_key: 24, self.menu: 16, self.panel: 12, self.undo: 5,
            self.go_home: 6, self.brawl: 6, self.answer: 50 if self.gm.encounter.questions else 3,
        }  # fmt: skip
        action = self.random.choices(list(weights), list(weights.values()))[0]
        self.say(f"step {number}")
        action()
        self.settle()
        for _ in range(4):
            if popup := QApplication.activePopupWidget():
                if hasattr(popup, "aboutToShow"):
                    self.walk(popup)
                if isValid(popup):
                    popup.close()
            elif dialog := self.dialog:
                self.fill(dialog)
            self.settle()

    def say(self, text):
        print(text[:80])  # pytest shows these if the test fails

    def settle(self):
        self.gm.settle()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    @property
    def dialog(self):
        return next((each for each in reversed(self.window.findChildren(QDialog)) if each.isVisible()), None)

    def key(self, name):
        self.say(f"key {name}")
        QTest.keySequence(self.window.windowHandle(), QKeySequence(name))

    def spot(self, on_a_figure):
        view, figures, dice = self.gm.view, list(self.gm.document.shown.figures.values()), self.random
        box = view.viewport().rect()
        point = QPoint(dice.randrange(box.width()), dice.randrange(box.height()))
        if figures and dice.random() < on_a_figure:
            point = view.position_of(dice.choice(figures).at)
        elif figures and dice.random() < 0.6:
            point = view.position_of(dice.choice(figures).at) + QPoint(dice.randint(-120, 120), dice.randint(-120, 120))
        return self.gm.spot(point if box.contains(point) else box.center())

    def held(self):
        return self.random.choice([NONE] * 9 + [SHIFT, CTRL])

    # The kinds of step

    def any_key(self):
        self.key(self.random.choice(KEYS))

    def undo(self):
        for _ in range(self.random.randint(1, 3)):
            self.key(self.random.choice(["Ctrl+Z", "Ctrl+Z", "Ctrl+Shift+Z"]))

    def go_home(self):
        self.say("back to now, the move tool, and the whole map")
        for name in ("to-now", "tool-move", "fit"):
            self.window.commands.actions[name].trigger()
        self.gm.view.setFocus()

    def brawl(self):
        self.go_home()
        for name in ("Ctrl+Shift+A", "N", "Space", "Space"):
            if not self.gm.encounter.questions:
                self.key(name)
                self.settle()

    def answer(self):
        total, damage = ([*str(self.random.randint(2, most))] for most in (19, 9))
        ways = ["Space"], [*total, "Return"], [*total, "Space", *damage, "Return"], ["Tab", *total, "Return"], ["X"]
        for name in self.random.choices(ways, (6, 4, 2, 3, 1))[0]:
            self.key(name)

    def drag(self):
        handle, held, start, end = self.window.windowHandle(), self.held(), self.spot(0.85), self.spot(0.5)
        self.say(f"drag {start.toTuple()} to {end.toTuple()} {held.name}")
        QTest.mouseMove(handle, start)
        QTest.mousePress(handle, LEFT, held, start)
        for point in (start + (end - start) / 2, end, end + QPoint(1, 1)):
            if self.random.random() < 0.1:
                self.key(self.random.choice(MID_DRAG))
                self.settle()
            QTest.mouseEvent(QTest.MouseAction.MouseMove, handle, Qt.MouseButton.NoButton, held, point)
        QTest.mouseRelease(handle, LEFT, held, end)

    def click(self):
        point, button = self.spot(0.7), self.random.choice([LEFT] * 7 + [RIGHT])
        click = self.random.choice([QTest.mouseClick] * 9 + [QTest.mouseDClick])
        self.say(f"{click.__name__} {button.name} at {point.toTuple()}")
        QTest.mouseMove(self.window.windowHandle(), point)
        click(self.window.windowHandle(), button, self.held(), point)

    def panel(self):
        window, dice = self.window, self.random
        if dice.random() < 0.55:
            part = dice.choice([window.stage, window.stage, window.figure_panel, window.figure_panel, window.top_bar])
            if buttons := usable(part, QAbstractButton):
                self.press(dice.choice(buttons))
            return
        part = dice.choice([window.timeline, window.timeline, window.log, window.figure_panel])
        point = part.mapTo(window, QPoint(dice.randrange(part.width()), dice.randrange(part.height())))
        self.say(f"click at {point.toTuple()}")
        QTest.mouseClick(window.windowHandle(), dice.choice([LEFT, LEFT, LEFT, RIGHT]), NONE, point)

    def menu(self):
        self.walk(self.window.commands.menus[self.random.choice(MENUS)])

    # Menus, buttons and dialogs

    def press(self, button):
        self.say(f"button {button.text() or button.accessibleName()}")
        if hasattr(button, "menu") and button.menu():
            self.walk(button.menu())
        elif not NEVER.match(button.text().replace("&", "")):
            button.click()

    def walk(self, menu):
        menu.aboutToShow.emit()
        entries = [each for each in menu.actions() if each.isEnabled() and each.isVisible() and not each.isSeparator()]
        assert not any("A&B" in each.text() for each in entries), "a name's & is taken for a shortcut"
        entries = [each for each in entries if not NEVER.match(each.text().replace("&", ""))]
        if entries:
            entry = self.random.choice(entries)
            self.say(f"menu {entry.text()}")
            if entry.menu():
                self.walk(entry.menu())
                return
            if popup := QApplication.activePopupWidget():
                popup.hide()
            entry.trigger()

    def fill(self, dialog):
        dice = self.random
        for _ in range(3):
            if not (isValid(dialog) and dialog.isVisible()):
                return
            boxes = usable(dialog, QLineEdit) + usable(dialog, QComboBox)
            for box in dice.sample(boxes, min(len(boxes), dice.randint(0, 3))):
                self.type_into(box)
            accepting = [
                button
                for box in usable(dialog, QDialogButtonBox)
                for button in box.buttons()
                if box.buttonRole(button) == QDialogButtonBox.ButtonRole.AcceptRole
            ]
            if buttons := (usable(dialog, QAbstractButton) if dice.random() < 0.3 else accepting):
                self.press(dice.choice(buttons))
            self.settle()
            if (inner := self.dialog) and inner is not dialog:
                self.fill(inner)
        if isValid(dialog) and dialog.isVisible():
            dialog.reject()

    def type_into(self, box):
        if not isValid(box):
            return
        if isinstance(box, QComboBox):
            box.setCurrentIndex(index := self.random.randrange(max(1, box.count())))
            box.activated.emit(index)
            return
        wordy = bool(re.search("name|title|label|note|text|side", box.accessibleName(), re.IGNORECASE))
        text = self.random.choice(TEXTS if wordy == (self.random.random() < 0.9) else NUMBERS)
        self.say(f"type {box.accessibleName()} = {text!r}")
        box.selectAll()
        box.insert(text)


def usable(parent, kind):
    return [each for each in parent.findChildren(kind) if each.isVisible() and each.isEnabled()]
