"""What the GM asks of a play test."""

from pathlib import Path

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QComboBox, QCompleter, QFileDialog, QFormLayout, QLineEdit, QWidget

from hexboard.basics.errors import BadInput, within
from hexboard.basics.section import whole
from hexboard.model import Encounter
from hexboard.playtest.batch import Batch, read_runs
from hexboard.playtest.sides import camps
from hexboard.playtest.sweep import numbers_of, read_values, sweep
from hexboard.playtest.tactics import MANNERS
from hexboard.playtest.versions import Version, as_it_stands
from hexboard.systems import load_rules
from hexboard.systems.rule_tables import named_rule_files
from hexboard.ui.widgets import STRETCH, Segments, column, label, tip

_MOST_SIDES = 8  # the rest keep the tactics that they have on the board


class RulesBox(QComboBox):
    def __init__(self) -> None:
        super().__init__()
        self.addItem("This encounter's", "")
        for path in named_rule_files().values():
            self.addItem(path.stem, path.stem)
        self.addItem("A rule file…")
        self.activated.connect(self._browse)

    def version(self, own: Version) -> Version:
        """The file is read afresh, since the GM may have just changed it."""
        return own.under(load_rules(self.currentData())) if self.currentData() else own

    def _browse(self, index: int) -> None:
        if self.itemData(index) is None:
            if name := QFileDialog.getOpenFileName(self, "Rules", "", "Rule files (*.toml)")[0]:
                self.insertItem(index, Path(name).stem, name)
            self.setCurrentIndex(index if name else 0)


class Questions(QWidget):
    def __init__(self, encounter: Encounter) -> None:
        super().__init__()
        self.mode = Segments({"batch": "Batch", "compare": "Compare", "sweep": "Sweep"})
        self.runs, self.seed = QLineEdit("1000"), QLineEdit(str(encounter.settings.seed))
        self.rules, self.against, self.number = RulesBox(), RulesBox(), QComboBox(editable=True)
        self.values = QLineEdit(placeholderText="0:4, 8:16:2 or 1,2,5")
        self.tactics: dict[str, QComboBox] = {}
        self._numbers_for: tuple[object, ...] = ()
        self._form, self._sides = QFormLayout(), QFormLayout()
        boxes = self.runs, self.seed, self.rules, self.against, self.number, self.values
        for name, box in zip(("Runs", "Seed", "Rules", "Against", "Number", "Values"), boxes, strict=True):
            _add(self._form, name, box)
        self.number.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.number.setPlaceholderText("Type part of a name")
        if completer := self.number.completer():
            completer.setFilterMode(Qt.MatchFlag.MatchContains)
            completer.setCompletionMode(QCompleter.CompletionMode.PopupCompletion)
        self.setLayout(column(self.mode, self._form, label("Tactics", "heading"), self._sides, STRETCH, spacing=10))
        self.choose("batch")

    def choose(self, mode: str) -> None:
        self._mode = mode
        self.mode.show_choice(mode)
        for box, wanted in ((self.against, "compare"), (self.number, "sweep"), (self.values, "sweep")):
            self._form.setRowVisible(box, mode == wanted)

    def offer_for(self, encounter: Encounter) -> None:
        if (sides := camps(encounter)[:_MOST_SIDES]) != list(self.tactics):
            self._offer_tactics(sides)
        key = encounter.rules, [each.name for each in encounter.figures.values()]
        if self._mode == "sweep" and key != self._numbers_for:
            self._numbers_for, typed = key, self.number.currentText()
            with QSignalBlocker(self.number):
                self.number.clear()
                self.number.addItems(list(numbers_of(encounter)))
                self.number.setCurrentText(typed)

    def batch(self, encounter: Encounter) -> Batch:
        with within("Runs"):
            runs = read_runs(self.runs.text().replace(",", ""))
        with within("Seed"):
            seed = whole(self.seed.text())
        own = as_it_stands(
            encounter, {side: box.currentData() for side, box in self.tactics.items() if box.currentData()}
        )
        with within("Rules"):
            first = self.rules.version(own)
        if self._mode == "sweep":
            if not (number := self.number.currentText().strip()):
                raise BadInput("choose the number to sweep", "Number")
            with within("Values"):
                values = read_values(self.values.text())
            return Batch(sweep(first, number, values), runs, seed, number)
        with within("Against"):
            return Batch([first, self.against.version(own)] if self._mode == "compare" else [first], runs, seed)

    def _offer_tactics(self, sides: list[str]) -> None:
        chosen = {side: box.currentIndex() for side, box in self.tactics.items()}
        while self._sides.rowCount():
            self._sides.removeRow(0)
        self.tactics = {side: QComboBox() for side in sides}
        for side, box in self.tactics.items():
            box.addItem("As on the board", "")
            for tactic, manner in MANNERS.items():
                box.addItem(tactic.capitalize(), tactic.value)
                box.setItemData(box.count() - 1, tip(manner.description), Qt.ItemDataRole.ToolTipRole)
            box.setCurrentIndex(chosen.get(side, 0))
            _add(self._sides, side, box)


def _add(form: QFormLayout, name: str, box: QWidget) -> None:
    box.setAccessibleName(name)
    if isinstance(box, QComboBox):
        box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        box.view().setMinimumWidth(260 if box.isEditable() else 0)
    form.addRow(label(name[:14]), box)
