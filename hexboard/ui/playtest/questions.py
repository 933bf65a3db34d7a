"""What the GM asks of a play test."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QComboBox, QCompleter, QFormLayout, QLineEdit, QWidget

from hexboard.basics.errors import BadInput, within
from hexboard.basics.section import whole
from hexboard.bots.camps import camps
from hexboard.bots.tactics import MANNERS
from hexboard.model import Encounter, RuleFile
from hexboard.playtest.batch import Batch, read_runs
from hexboard.playtest.sweep import numbers_of, read_values, sweep
from hexboard.playtest.versions import Version, as_it_stands
from hexboard.ui.desk import Desk
from hexboard.ui.playtest.rules_box import RulesBox, likely_pair, rules_on_offer
from hexboard.ui.state.gestures import outcome
from hexboard.ui.widgets.controls import STRETCH, Segments, column, label, tip

_MOST_SIDES = 8  # the rest keep the tactics that they have on the board
_RUNS = ((2, 1000), (4, 200), (8, 100), (20, 50))  # by most figures: a crowd is slow to fight out
_FEWEST_RUNS = 20


class Questions(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.mode = Segments({"batch": "Batch", "compare": "Compare", "sweep": "Sweep"})
        self.runs, self.seed = QLineEdit(), QLineEdit(str(desk.document.encounter.settings.seed))
        self.rules, self.original, self.against = RulesBox(desk), RulesBox(desk), RulesBox(desk)
        self.number = QComboBox(editable=True)
        self.values = QLineEdit(placeholderText="0:4, 8:16:2 or 1,2,5")
        self.tactics: dict[str, QComboBox] = {}
        self._on_offer: dict[str, RuleFile | None] = {}
        self._numbers_for: tuple[object, ...] = ()
        self._form = QFormLayout()
        boxes = self.runs, self.seed, self.rules, self.original, self.against, self.number, self.values
        for name, box in zip(("Runs", "Seed", "Rules", "Original", "Against", "Number", "Values"), boxes, strict=True):
            _add(self._form, name, box)
        self._form.addRow(label("Tactics", "heading"))
        self.number.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        if typed := self.number.lineEdit():
            typed.setPlaceholderText("Type part of a name")
        if completer := self.number.completer():
            completer.setFilterMode(Qt.MatchFlag.MatchContains)
            completer.setCompletionMode(QCompleter.CompletionMode.PopupCompletion)
            if popup := completer.popup():
                popup.setMinimumWidth(300)
        self.setLayout(column(self.mode, self._form, STRETCH, spacing=10))
        self.choose("batch")

    def choose(self, mode: str) -> None:
        self._mode = mode
        self.mode.show_choice(mode)
        self._form.setRowVisible(self.rules, mode != "compare")
        for wanted, boxes in (("compare", (self.original, self.against)), ("sweep", (self.number, self.values))):
            for box in boxes:
                self._form.setRowVisible(box, mode == wanted)

    def offer_for(self, encounter: Encounter) -> None:
        if (sides := camps(encounter)[:_MOST_SIDES]) != list(self.tactics):
            self._offer_tactics(sides)
        if not self.runs.isModified():
            standing = sum(not each.down for each in encounter.figures.values())
            self.runs.setText(str(next((runs for most, runs in _RUNS if standing <= most), _FEWEST_RUNS)))
        on_offer = rules_on_offer()
        if on_offer != self._on_offer:
            self._on_offer = on_offer
            for box in (self.rules, self.original, self.against):
                box.offer(on_offer)
        if not (self.original.picked or self.against.picked):
            for box, source in zip((self.original, self.against), likely_pair(encounter.rules, on_offer), strict=True):
                box.choose(source)
        key = encounter.rules, [each.name for each in encounter.figures.values()]
        if self._mode == "sweep" and key != self._numbers_for:
            self._numbers_for, typed = key, self.number.currentText()
            with QSignalBlocker(self.number):
                self.number.clear()
                self.number.addItems(list(numbers_of(encounter)))
                self.number.setCurrentText(typed)

    def batch(self, encounter: Encounter) -> Batch:
        if encounter.now and outcome(encounter):
            raise BadInput("the fight is over. To test its start, press Home on the board, then Play on from here")
        with within("Runs"):
            runs = read_runs(self.runs.text().replace(",", ""))
        with within("Seed"):
            seed = whole(self.seed.text())
        own = as_it_stands(
            encounter, {side: box.currentData() for side, box in self.tactics.items() if box.currentData()}
        )
        if self._mode == "compare":
            return Batch(self._pair(own), runs, seed)
        with within("Rules"):
            first = self.rules.version(own)
        if self._mode == "sweep":
            if not (number := self.number.currentText().strip()):
                raise BadInput("choose the number to sweep", "Number")
            with within("Values"):
                values = read_values(self.values.text())
            return Batch(sweep(first, number, values), runs, seed, number)
        return Batch([first], runs, seed)

    def _pair(self, own: Version) -> list[Version]:
        with within("Original"):
            first = self.original.version(own)
        with within("Against"):
            second = self.against.version(own)
            if (first.start.rules, first.start.settings) == (second.start.rules, second.start.settings):
                raise BadInput("these are the same rules. Choose others, or first change some in the Fight menu")
        return [first, second]

    def _offer_tactics(self, sides: list[str]) -> None:
        chosen = {side: box.currentIndex() for side, box in self.tactics.items()}
        for box in self.tactics.values():
            self._form.removeRow(box)
        self.tactics = {side: QComboBox() for side in sides}
        for side, box in self.tactics.items():
            box.addItem("As on the board", "")
            for tactic, manner in MANNERS.items():
                box.addItem(tactic.capitalize(), tactic.value)
                box.setItemData(box.count() - 1, tip(manner.description), Qt.ItemDataRole.ToolTipRole)
            box.setCurrentIndex(chosen.get(side, 0))
            _add(self._form, side, box)


def _add(form: QFormLayout, name: str, box: QWidget) -> None:
    box.setAccessibleName(name)
    if isinstance(box, QComboBox):
        box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        box.view().setMinimumWidth(260 if box.isEditable() else 0)
    form.addRow(label(name[:14]), box)
