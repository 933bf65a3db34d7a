"""Bars that float over the board, for what the GM must not miss. They stay until dismissed, and hold nothing up."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QLabel, QSizePolicy

from hexboard.ui.widgets.controls import button, column, label, row

Choices = Mapping[str, Callable[[], object]]


class Notices(QFrame):
    """One bar for each topic: a later notice takes the place of an earlier."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._bars: dict[str, QFrame] = {}
        self._lasting: set[str] = set()
        self._column = column(spacing=4)
        self.setLayout(self._column)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.hide()

    @property
    def texts(self) -> list[str]:
        return [each.text() for bar in self._bars.values() for each in bar.findChildren(QLabel)]

    def post(
        self, topic: str, text: str, choices: Choices | None = None, *, alarm: bool = False, lasts: bool = False
    ) -> None:
        """One that `lasts` stays when the window goes on to another fight."""
        self.withdraw(topic)
        words = label(text, wrap=True)
        words.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        words.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        words.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        buttons = [button(name, partial(self._choose, topic, act)) for name, act in (choices or {}).items()]
        layout = row(words, *buttons, button("Dismiss", partial(self.withdraw, topic), "quiet"))
        layout.setContentsMargins(12, 7, 7, 7)
        layout.setStretch(0, 1)
        bar = self._bars[topic] = QFrame()
        bar.setObjectName("alarm" if alarm else "notice")
        bar.setLayout(layout)
        if lasts:
            self._lasting.add(topic)
        self._column.addWidget(bar)
        bar.show()
        self.show()
        self.changed.emit()

    def withdraw(self, topic: str) -> None:
        if bar := self._bars.pop(topic, None):
            self._column.removeWidget(bar)
            bar.hide()
            bar.deleteLater()
            self._lasting.discard(topic)
            self.setVisible(bool(self._bars))
            self.changed.emit()

    def clear(self) -> None:
        for topic in self._bars.keys() - self._lasting:
            self.withdraw(topic)

    def _choose(self, topic: str, act: Callable[[], object]) -> None:
        self.withdraw(topic)
        act()
