"""One action, effect, trait or derived score of the rules, with a box for each of its keys."""

from collections.abc import Callable
from contextlib import suppress

from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QLineEdit, QWidget

from hexboard.basics.errors import BadInput, within
from hexboard.systems.kit.derived_scores import SCORES
from hexboard.systems.rulefiles.draft import RuleDraft
from hexboard.systems.rulefiles.entries import Key, Shape
from hexboard.systems.rulefiles.tables import Place, RuleTable
from hexboard.ui.dialogs.rule_hints import HINTS
from hexboard.ui.dialogs.rule_rows import name_of
from hexboard.ui.widgets.controls import label, literal, row, sentence, tip
from hexboard.ui.widgets.form import Form

_MOST_IN_ONE_COLUMN = 8
_BOX_WIDTH = 290


class EntryForm(Form):
    """With no name it makes a new entry. `done` is given the place of its first value."""

    def __init__(
        self, parent: QWidget, draft: RuleDraft, group: str, name: str, done: Callable[[Place], object]
    ) -> None:
        what = group.removesuffix("s")
        super().__init__(parent, f"The {what} {name}" if name else f"New {what}")
        self._draft, self._group, self._old_name = draft, group, name
        self._old = draft.entry(group, name) if name else {}
        self._keys = draft.keys_of(group)
        self._name: Callable[[], str] = (lambda: name) if name else self.text("Name")
        self.boxes = {key.name: self._box_for(key) for key in self._keys}
        self.example = label("", "notice")
        self._lay_out()
        self._show_example()
        self.ask(lambda: done(self._put_in(draft, self._name())))

    def _lay_out(self) -> None:
        count = len(self._keys)
        sides = [QFormLayout() for _ in range(1 if count <= _MOST_IN_ONE_COLUMN else 2)]
        for side in sides:
            side.setSpacing(6)
        for number, (key, box) in enumerate(self.boxes.items()):
            box.setAccessibleName(key)
            box.setToolTip(tip(HINTS[self._group].get(key, "")))
            box.setMinimumWidth(_BOX_WIDTH)
            sides[number * len(sides) // count].addRow(literal(sentence(name_of((key,)))), box)
        self.body.addLayout(row(*sides, spacing=24))
        if self._group == "effects":
            self.body.addWidget(label(self._draft.scores_in_words(), "muted", wrap=True))
        self.body.addWidget(self.example)

    def _box_for(self, key: Key) -> QCheckBox | QComboBox | QLineEdit:
        hint, value = HINTS[self._group].get(key.name, ""), self._old.get(key.name)
        if key.shape is Shape.FLAG:
            tick = QCheckBox(literal(hint))
            tick.setChecked(bool(key.default if value is None else value))
            tick.toggled.connect(self._show_example)
            return tick
        text = "" if value is None else key.text(value)
        if choices := self._draft.action_names if key.name == "like" else key.choices:
            menu = QComboBox()
            menu.addItems(list(dict.fromkeys(("", *choices, text))))
            menu.setCurrentText(text)
            menu.activated.connect(self._show_example)
            return menu
        box = QLineEdit(text, placeholderText=hint)
        box.textEdited.connect(self._show_example)
        return box

    def _typed(self) -> RuleTable:
        keys: RuleTable = {}
        for key in self._keys:
            box = self.boxes[key.name]
            if isinstance(box, QCheckBox):
                if box.isChecked() != key.default or key.name in self._old:
                    keys[key.name] = box.isChecked()
            elif text := (box.currentText() if isinstance(box, QComboBox) else box.text()).strip():
                untouched = key.name in self._old and text == key.text(self._old[key.name])
                with within(key.name):
                    keys[key.name] = self._old[key.name] if untouched else key.read(text)
        return keys

    def _put_in(self, draft: RuleDraft, name: str) -> Place:
        if self._old_name:
            return draft.change(self._group, name, self._typed())
        return draft.add(self._group.removesuffix("s"), name, self._typed())

    def _show_example(self) -> None:
        """Faults wait for OK, since a half-filled form is bound to have some."""
        lines, trial = [], self._draft.copy()
        with suppress(BadInput):
            entry = self._put_in(trial, self._name() or "new one")[:2]
            shown = ((place[2:], text) for place, text in trial.examples().items() if place[:2] == entry)
            lines = [f"{sentence(name_of(place))}. {text}" for place, text in shown]
        self.example.setText("\n".join(lines))
        self.error.say(None)


class ScoreForm(Form):
    """A new formula under [scores]."""

    def __init__(self, parent: QWidget, draft: RuleDraft, done: Callable[[Place], object]) -> None:
        super().__init__(parent, "New derived score")
        self._draft = draft
        self.score, self.formula = QComboBox(), QLineEdit(placeholderText="For a figure whose sheet does not give it")
        self.score.addItems(draft.derivable)
        self.add("Score", self.score)
        self.add("Formula", self.formula)
        self.example = label("", "notice")
        self.body.addWidget(label(draft.scores_in_words(), "muted", wrap=True))
        self.body.addWidget(self.example)
        self.setMinimumWidth(480)
        self.score.activated.connect(self._show_example)
        self.formula.textEdited.connect(self._show_example)
        self.ask(lambda: done(self._put_in(draft)))

    def _put_in(self, draft: RuleDraft) -> Place:
        return draft.change(SCORES, self.score.currentText(), self.formula.text().strip())

    def _show_example(self) -> None:
        text, trial = "", self._draft.copy()
        with suppress(BadInput):
            place = self._put_in(trial)
            text = trial.examples().get(place, "")
        self.example.setText(text)
        self.error.say(None)
