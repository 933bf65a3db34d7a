"""A box for the total of real dice."""

import re

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QLineEdit

from hexboard.basics.errors import BadInput, shown
from hexboard.ui.board.tool import key_name
from hexboard.ui.state.playback import Playback
from hexboard.ui.state.rolls import Typed

_ONE = r"(-?\d{1,6})?\s*(?:([+-])\s*(\d{1,3}))?"
_TYPED = re.compile(rf"{_ONE}(?:(?:\s*[,/]\s*|\s+)(?=\d){_ONE})?")
_ALLOWED = re.compile(r"[-+\d ,/]")


def read_totals(text: str) -> list[Typed]:
    """One total, or an attack's and then its damage. Each may have a bonus after it, as in "9+2 7"."""
    found = _TYPED.fullmatch(text.strip().replace("−", "-"))
    if not found:
        raise BadInput(f"{shown(text)} is not a total such as 11")
    typed = [
        Typed(int(total) if total else None, int(sign + bonus) if sign else 0)
        for total, sign, bonus in (found.groups()[:3], found.groups()[3:])
    ]
    return typed if found[4] else typed[:1]


class TotalBox(QLineEdit):
    """It has the keyboard for much of a fight, so it leaves Space, undo and the like to the menus."""

    other_key = Signal(str)  # one that is no part of a total

    def __init__(self, playback: Playback, name: str, width: int) -> None:
        super().__init__(maxLength=20)
        self._playback = playback
        self.setAccessibleName(name)
        self.setFixedWidth(width)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() is QEvent.Type.ShortcutOverride:
            event.setAccepted(bool(self.text()) and "Ctrl" not in key_name(event))
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self._playback.finish()  # a quick typist is already at the next roll
        typed, focus = event.text(), self.window().focusWidget()
        if focus and focus is not self:
            QApplication.sendEvent(focus, event)
        elif event.key() == Qt.Key.Key_Escape:
            self.clear()
            self.textEdited.emit("")
        elif typed and typed.isprintable() and not _ALLOWED.fullmatch(typed):
            self.other_key.emit(key_name(event))  # a stray letter would sit there, and keep Space from rolling
        else:
            super().keyPressEvent(event)
        event.accept()  # or the same Enter would go on to answer the next question too
