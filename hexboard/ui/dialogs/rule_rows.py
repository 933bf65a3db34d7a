"""One line of the table of rules."""

import re

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QBoxLayout, QCheckBox, QComboBox, QFrame, QLineEdit, QPushButton, QWidget

from hexboard.systems.rulefiles.draft import RuleDraft, as_typed
from hexboard.systems.rulefiles.tables import Place
from hexboard.ui.widgets.controls import STRETCH, button, column, holder, label, literal, row, tip

_INITIALS = re.compile(r"\b(ac|ap|dr|dx|fp|hp|ht|iq|mp|rd|st)\b")
_WIDTHS = (190, 200, 110)


def name_of(place: Place) -> str:
    return _INITIALS.sub(lambda found: found[0].upper(), " · ".join(key.replace("_", " ") for key in place))


def columns(name: QWidget, value: QWidget, parent: QWidget, note: QWidget) -> QBoxLayout:
    for widget, width in zip((name, value, parent), _WIDTHS, strict=True):
        widget.setFixedWidth(width)
    line = row(name, value, parent, spacing=10)
    line.addWidget(note, 1)
    return line


class RuleRow(QFrame):
    edited = Signal()
    reverted = Signal()
    opened = Signal()  # its action, effect or trait is wanted in its own form

    def __init__(self, draft: RuleDraft, place: Place) -> None:
        super().__init__()
        self._draft, self.place = draft, place
        self._state: tuple[str, bool, str] | None = None
        self._shown = self._in_the_draft()
        self.setMinimumHeight(29)
        self.name = label(name_of(place[1:] or place), wrap=True)
        self.name.setToolTip(tip(".".join(place)))
        self.note = label(draft.note(place), "muted", wrap=True)
        self.box = self._make_box()
        self.box.setAccessibleName(".".join(place))
        self.back = button("", self._revert, "quiet")
        self._dot = label(role="notice")
        self._dot.setFixedWidth(14)
        self.example = label("", "notice", wrap=True)
        cells = columns(
            self.name, self.box, holder(row(self.back, STRETCH)), holder(column(self.note, self.example, spacing=0))
        )
        self.more: QPushButton | None = None
        if draft.keys_of(place[0]) and draft.opens_an_entry(place):
            self.more = button("Edit…", self.opened.emit, "quiet", f"All the keys of {place[1]}")
            cells.addWidget(self.more)
        line = row(self._dot, cells, spacing=0)
        line.setContentsMargins(4, 2, 8, 2)
        self.setLayout(line)

    @property
    def is_current(self) -> bool:
        """Whether the draft has been changed only through this row."""
        return self._shown == self._in_the_draft()

    def _in_the_draft(self) -> tuple[str, bool]:
        return repr(self._draft.values[self.place]), self._draft.opens_an_entry(self.place)

    def show_state(self, fault: str, example: str) -> None:
        """The fault, if it is this row's, takes the explanation's place."""
        draft, changed = self._draft, self._draft.is_changed(self.place)
        if (fault, changed, example) == self._state:
            return
        self._state = fault, changed, example
        self.example.setText(example)
        self.example.setVisible(bool(example))
        self._dot.setText("●" if changed else "")
        old = as_typed(draft.inherited[self.place]) if self.place in draft.inherited else None
        whole = draft.opens_an_entry(self.place) and draft.is_new(self.place[:2])
        removal = "Remove" if whole or len(self.place) < 3 else "Clear"
        self.back.setText(removal if old is None else literal(f"↺ {old if len(old) <= 10 else old[:9] + '…'}"))
        self.back.setToolTip(
            tip(f"{draft.parent.name} has no such rule" if old is None else f"Go back to {old or 'nothing'}")
        )
        self.back.setVisible(changed)
        self.note.setText(fault or draft.note(self.place))
        self.note.setVisible(bool(self.note.text()))
        self.note.setProperty("role", "error" if fault else "muted")
        self.name.setProperty("role", "strong" if changed else "")
        for widget in (self.name, self.note):
            widget.style().unpolish(widget)
            widget.style().polish(widget)

    def _make_box(self) -> QWidget:
        value, choices = self._draft.values[self.place], self._draft.choices(self.place)
        if choices:
            menu = QComboBox()
            menu.addItems(choices)
            menu.setCurrentIndex(menu.findText(str(value), Qt.MatchFlag.MatchFixedString))
            menu.textActivated.connect(self._set)
            return menu
        if isinstance(value, bool):
            tick = QCheckBox()
            tick.setChecked(value)
            tick.toggled.connect(self._set)
            return tick
        box = QLineEdit(as_typed(value))
        box.setCursorPosition(0)
        box.textEdited.connect(self._type_in)
        return box

    def _set(self, value: bool | str) -> None:
        self._draft.values[self.place] = value
        self._shown = self._in_the_draft()
        self.edited.emit()

    def _type_in(self, text: str) -> None:
        self._draft.type_in(self.place, text)
        self._shown = self._in_the_draft()
        self.edited.emit()

    def _revert(self) -> None:
        self._draft.revert(self.place)
        self.reverted.emit()
