"""Adding or editing a figure. Its boxes are the keys that the rule system declares."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QFileDialog, QGridLayout, QLineEdit, QWidget

from hexboard.basics.errors import HexboardError, within
from hexboard.basics.exact import typed
from hexboard.basics.reading import read_bytes
from hexboard.files.scenario_figures import read_figure
from hexboard.geometry import Direction
from hexboard.model import Defence, Figure, Posture, Sheet, Weapon
from hexboard.render.pictures import read_portrait
from hexboard.systems import Field
from hexboard.ui.desk import Desk
from hexboard.ui.dialogs.form import Form
from hexboard.ui.widgets import STRETCH, button, column, holder, label, row, tip

_ACROSS = 7
DEFENCES = {"As its side": None, "Ask": Defence.ASK, "Best defence": Defence.BEST, "None": Defence.NONE}


class FigureEditor(Form):
    def __init__(self, desk: Desk, figure: Figure, title: str, done: Callable[[Figure], None]) -> None:
        super().__init__(desk.window, title)
        self._desk, self._figure, self._picture = desk, figure, figure.picture
        encounter = desk.document.encounter
        layout = encounter.board.layout
        self._name = QLineEdit(figure.name)
        self._name.selectAll()
        self._side = _combo(["", *encounter.sides], figure.side)
        self._side.setEditable(True)
        self._side.setCurrentText(figure.side)
        self._side.setToolTip("Figures of one side are allies. One with no side is everyone's foe")
        self._facing = _combo([layout.facing_name(each) for each in Direction], layout.facing_name(figure.facing))
        self._posture = _combo(list(Posture), figure.posture)
        self._defence = _combo(list(DEFENCES), next(text for text, each in DEFENCES.items() if each is figure.defence))
        self._lost = {key: QLineEdit(str(getattr(figure, key))) for key in ("injury", "fatigue")}
        self._hidden = QCheckBox("Hidden")
        self._hidden.setChecked(figure.hidden)
        self._picture_button = button("", self._choose_picture)
        self._show_picture()
        self._boxes = _boxes(desk.document.system.figure_fields, figure.sheet)
        self._weapons: list[tuple[QWidget, QLineEdit, dict[str, QLineEdit], Weapon]] = []
        self._weapon_rows = column(spacing=4)

        cells: list[tuple[str, QWidget, int]] = [
            ("Name", self._name, 3),
            ("Side", self._side, 2),
            ("Facing", self._facing, 1),
            ("Posture", self._posture, 1),
            *((field.label, self._boxes[field.key], 1) for field in desk.document.system.figure_fields),
            *((key.title(), box, 1) for key, box in self._lost.items()),
            ("When attacked", self._defence, 2),
            ("Token", self._picture_button, 2),
            ("", self._hidden, 1),
        ]
        self.body.addLayout(_grid(cells))
        add = button("Add a weapon", lambda: self._add_weapon(Weapon("")).setFocus())
        self.body.addLayout(row(label("Weapons", "heading"), STRETCH, add))
        self.body.addLayout(self._weapon_rows)
        self.body.addStretch()
        for weapon in figure.sheet.weapons:
            self._add_weapon(weapon)
        self.setMinimumWidth(820)
        self._name.setFocus()
        self.ask(lambda: done(self._read()))

    def _add_weapon(self, weapon: Weapon) -> QLineEdit:
        fields = self._desk.document.system.weapon_fields
        name, boxes = QLineEdit(weapon.name, placeholderText="Name"), _boxes(fields, weapon)
        remove = button("×", role="quiet", hint="Remove this weapon")
        cells = [("Name", name, 3), *((field.label, boxes[field.key], 1 + (field.key == "damage")) for field in fields)]
        line = holder(_grid([*cells, ("", remove, 1)], across=None))
        entry = (line, name, boxes, weapon)

        def drop() -> None:
            self._weapons.remove(entry)
            line.hide()

        remove.clicked.connect(drop)
        self._weapons.append(entry)
        self._weapon_rows.addWidget(line)
        return name

    def _choose_picture(self) -> None:
        if self._picture:
            self._picture = None
        elif name := QFileDialog.getOpenFileName(self, "Token picture", "", "Pictures (*.png *.jpg *.jpeg *.webp)")[0]:
            try:
                with within(name):
                    data = read_bytes(Path(name))
                    read_portrait(data)
                self._picture = self._desk.document.table.add_picture(data)
            except HexboardError as error:
                self.error.setText(str(error))
                self.error.show()
        self._show_picture()

    def _show_picture(self) -> None:
        self._picture_button.setText("Remove the picture" if self._picture else "Choose a picture…")

    def _read(self) -> Figure:
        old, encounter = self._figure, self._desk.document.encounter
        keys = {
            "name": self._name.text(),
            "side": self._side.currentText(),
            "at": encounter.board.layout.place(old.at),
            "facing": self._facing.currentText(),
            "posture": self._posture.currentText(),
            "hidden": self._hidden.isChecked(),
            "weapons": [{"name": name.text(), **_filled(boxes, was)} for _, name, boxes, was in self._weapons],
            **_filled(self._lost, Sheet()),
            **_filled(self._boxes, old.sheet),
        }
        new = read_figure(keys, encounter.board, {side.casefold(): side for side in encounter.sides})
        in_hand = old.in_hand if any(weapon.name == old.in_hand for weapon in new.sheet.weapons) else None
        return replace(
            new, id=old.id, in_hand=in_hand, defence=DEFENCES[self._defence.currentText()], picture=self._picture
        )


def _combo(options: Sequence[str], start: str) -> QComboBox:
    box = QComboBox()
    box.addItems([str(option) for option in options])
    box.setCurrentText(str(start))
    return box


def _boxes(fields: Sequence[Field], values: Sheet | Weapon) -> dict[str, QLineEdit]:
    written = {key: typed(score) for key, score in values.scores.items()} | values.words
    boxes = {field.key: QLineEdit(written.get(field.key, ""), placeholderText=field.default) for field in fields}
    for field in fields:
        boxes[field.key].setToolTip(tip(field.hint))
    return boxes


def _filled(boxes: Mapping[str, QLineEdit], was: Sheet | Weapon) -> dict[str, Fraction | str]:
    """What is typed, and the keys of other rule systems as they were."""
    kept = {key: value for key, value in (was.scores | was.words).items() if key not in boxes}
    return kept | {key: box.text().strip() for key, box in boxes.items() if box.text().strip()}


def _grid(cells: Sequence[tuple[str, QWidget, int]], across: int | None = _ACROSS) -> QGridLayout:
    """Boxes under their captions, flowing on to a new line after `across` columns."""
    grid, place, line = QGridLayout(), 0, 0
    grid.setContentsMargins(0, 0, 0, 0)
    grid.setVerticalSpacing(2)
    for caption, widget, width in cells:
        if across and place + width > across:
            place, line = 0, line + 2
        widget.setAccessibleName(caption or widget.toolTip())
        widget.setMinimumWidth(20)
        heading = label(caption, "small")
        heading.setContentsMargins(2, 6 if line else 0, 0, 0)
        grid.addWidget(heading, line, place, 1, width, Qt.AlignmentFlag.AlignBottom)
        grid.addWidget(widget, line + 1, place, 1, width)
        for each in range(place, place + width):
            grid.setColumnStretch(each, 1)
        place += width
    return grid
