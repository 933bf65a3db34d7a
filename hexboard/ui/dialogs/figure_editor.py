"""Adding or editing a figure. Its boxes are the keys that the rule system declares."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QGridLayout, QLineEdit, QWidget

from hexboard.basics.errors import HexboardError, within
from hexboard.basics.text_files import read_bytes
from hexboard.files.importers.maps.picture_map import PictureMap
from hexboard.files.scenario.figures import read_figure
from hexboard.geometry import Direction
from hexboard.model import Defence, Figure, Posture, Sheet, Weapon
from hexboard.ui.desk import Desk
from hexboard.ui.dialogs.weapon_table import WeaponTable, boxes_for, filled
from hexboard.ui.widgets.controls import STRETCH, button, label, row
from hexboard.ui.widgets.form import Form
from hexboard.ui.workflows.file_choosers import file_to_open, kinds
from hexboard.ui.workflows.token_pictures import icon_of, token_picture

_ACROSS = 9
DEFENCES = {
    "As its side": None,
    "Always ask": Defence.ASK,
    "Ask when it matters": Defence.MATTERS,
    "Best defence": Defence.BEST,
    "None": Defence.NONE,
}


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
        fields = desk.document.system.rulebook.figure_fields
        self._boxes = boxes_for(fields, figure.sheet)
        self._weapons = WeaponTable(desk.document.system.rulebook.weapon_fields, figure)

        cells: list[tuple[str, QWidget, int]] = [
            ("Name", self._name, 3),
            ("Side", self._side, 2),
            ("Facing", self._facing, 2),
            ("Posture", self._posture, 2),
            *((field.label, self._boxes[field.key], 1) for field in fields if not field.wide),
            *((key.title(), box, 1) for key, box in self._lost.items()),
            ("When attacked", self._defence, 2),
            ("Token", self._picture_button, 2),
            ("", self._hidden, 1),
            *((field.label, self._boxes[field.key], 4) for field in fields if field.wide),
        ]
        self.body.addLayout(_grid(cells))
        add = button("Add a weapon", lambda: self._weapons.add(Weapon(""), focus=True))
        self.body.addLayout(row(label("Weapons", "heading"), STRETCH, add))
        self.body.addWidget(self._weapons, 1)
        self.setMinimumWidth(min(1080, self.screen().availableSize().width() - 40))
        self._name.setFocus()
        self.ask(lambda: done(self._read()))

    def _choose_picture(self) -> None:
        if self._picture:
            self._picture = None
        elif path := file_to_open(self._desk, "Token picture", kinds("Pictures", PictureMap.suffixes), "tokens"):
            try:
                with within(path):
                    self._picture = self._desk.document.table.add_picture(token_picture(read_bytes(path)))
            except HexboardError as error:
                self.error.say(error)
        self._show_picture()

    def _show_picture(self) -> None:
        self._picture_button.setText("Remove the picture" if self._picture else "Choose a picture…")
        self._picture_button.setIcon(icon_of(self._desk.document.table.pictures.get(self._picture or "")))

    def _read(self) -> Figure:
        old, encounter = self._figure, self._desk.document.encounter
        keys = {
            "name": self._name.text(),
            "side": self._side.currentText(),
            "at": encounter.board.layout.place(old.at),
            "facing": self._facing.currentText(),
            "posture": self._posture.currentText(),
            "hidden": self._hidden.isChecked(),
            **self._weapons.read(),
            **filled(self._lost, Sheet()),
            **filled(self._boxes, old.sheet),
        }
        new = read_figure(keys, encounter.board, {side.casefold(): side for side in encounter.sides})
        return replace(new, id=old.id, defence=DEFENCES[self._defence.currentText()], picture=self._picture)


def _combo(options: Sequence[str], start: str) -> QComboBox:
    box = QComboBox()
    box.addItems([str(option) for option in options])
    box.setCurrentText(str(start))
    return box


def _grid(cells: Sequence[tuple[str, QWidget, int]]) -> QGridLayout:
    """Boxes under their captions, flowing on to a new line when one is full."""
    grid, place, line = QGridLayout(), 0, 0
    grid.setContentsMargins(0, 0, 0, 0)
    grid.setVerticalSpacing(2)
    for caption, widget, width in cells:
        if place + width > _ACROSS:
            place, line = 0, line + 2
        widget.setAccessibleName(caption)
        widget.setMinimumWidth(20)
        heading = label(caption, "small")
        heading.setContentsMargins(2, 6 if line else 0, 0, 0)
        grid.addWidget(heading, line, place, 1, width, Qt.AlignmentFlag.AlignBottom)
        grid.addWidget(widget, line + 1, place, 1, width)
        for each in range(place, place + width):
            grid.setColumnStretch(each, 1)
        place += width
    return grid
