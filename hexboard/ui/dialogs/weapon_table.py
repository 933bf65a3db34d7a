"""The figure editor's weapons, a line each, and the boxes for any fields that a rule system declares."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import (
    QButtonGroup,
    QFrame,
    QGridLayout,
    QLineEdit,
    QRadioButton,
    QScrollArea,
    QSizePolicy,
    QWidget,
)

from hexboard.files.parties import as_text
from hexboard.model import Figure, Sheet, Weapon
from hexboard.model.figures import Value
from hexboard.systems import Field
from hexboard.ui.widgets.controls import STRETCH, button, column, holder, label, tip

_LINES_SHOWN = range(3, 9)
_LINE_HEIGHT = 29
_NARROWEST = 48


@dataclass(frozen=True)
class _Line:
    held: QRadioButton
    name: QLineEdit
    boxes: dict[str, QLineEdit]
    was: Weapon


class WeaponTable(QScrollArea):
    def __init__(self, fields: Sequence[Field], figure: Figure) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._fields, self._in_hand = fields, figure.in_hand
        self._lines: list[_Line] = []
        self._hands, self._grid = QButtonGroup(self), QGridLayout()
        self._grid.setSpacing(4)
        for place, caption in enumerate(("In hand", "Name", *(field.label for field in fields))):
            self._grid.addWidget(label(caption, "small"), 0, place)
            self._grid.setColumnStretch(place, {"In hand": 0, "Name": 7, "Damage": 3}.get(caption, 2))
        self.setWidget(holder(column(self._grid, STRETCH)))
        for weapon in figure.sheet.weapons:
            self.add(weapon)
        shown = min(max(len(self._lines) + 1, _LINES_SHOWN[0]), _LINES_SHOWN[-1])
        self.setMinimumHeight(_LINE_HEIGHT * shown + 18)

    def add(self, weapon: Weapon, *, focus: bool = False) -> None:
        name = QLineEdit(weapon.name, placeholderText="Name", cursorPosition=0)
        line = _Line(QRadioButton(), name, boxes_for(self._fields, weapon), weapon)
        self._hands.addButton(line.held)
        line.held.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        line.held.setChecked(not self._lines or weapon.name == self._in_hand)
        remove = button("×", lambda: self._remove(line, list(cells)), "quiet", "Remove this weapon")
        cells: dict[QWidget, str] = {line.held: "In hand", name: "Name"}
        cells |= {line.boxes[field.key]: field.label for field in self._fields} | {remove: "Remove this weapon"}
        row = self._grid.rowCount()
        for place, (widget, caption) in enumerate(cells.items()):
            widget.setAccessibleName(caption)
            if isinstance(widget, QLineEdit):
                widget.setMinimumWidth(_NARROWEST)
                widget.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            self._grid.addWidget(widget, row, place)
        self._lines.append(line)
        if focus:
            name.setFocus()
            QTimer.singleShot(0, self, lambda: self.ensureWidgetVisible(name))

    def read(self) -> dict[str, object]:
        """The figure's keys `weapons` and `in_hand`."""
        keys: dict[str, object] = {
            "weapons": [{"name": line.name.text(), **filled(line.boxes, line.was)} for line in self._lines]
        }
        held = next((line for line in self._lines if line.held.isChecked()), None)
        # The first is in hand without saying so.
        if held and (self._in_hand or held is not self._lines[0]):
            keys["in_hand"] = held.name.text()
        return keys

    def _remove(self, line: _Line, widgets: Sequence[QWidget]) -> None:
        self._lines.remove(line)
        if line.held.isChecked() and self._lines:
            self._lines[0].held.setChecked(True)
        for widget in widgets:
            widget.hide()
            widget.deleteLater()


def boxes_for(fields: Sequence[Field], values: Sheet | Weapon) -> dict[str, QLineEdit]:
    written = as_text(values)
    boxes = {field.key: QLineEdit(written.get(field.key, ""), placeholderText=field.default) for field in fields}
    for field in fields:
        boxes[field.key].setToolTip(tip(field.hint))
        boxes[field.key].setCursorPosition(0)
    return boxes


def filled(boxes: Mapping[str, QLineEdit], was: Sheet | Weapon) -> dict[str, Value]:
    """What is typed, and the keys of other rule systems as they were."""
    kept = {key: value for key, value in was.values.items() if key not in boxes}
    return kept | {key: box.text().strip() for key, box in boxes.items() if box.text().strip()}
