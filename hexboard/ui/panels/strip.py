"""The strip under the board: the roll that is wanted, the attacks that are coming, or word of the past."""

import re
from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QLineEdit, QMenu, QPushButton, QWidget

from hexboard.basics import section
from hexboard.basics.errors import BadInput, shown
from hexboard.basics.exact import amount
from hexboard.model import Answer, Question, Roll, Verdict
from hexboard.systems import Choice, Threat
from hexboard.systems.rolls import aim, working
from hexboard.ui.commands.command import Commands
from hexboard.ui.desk import Desk
from hexboard.ui.dialogs.form import Form
from hexboard.ui.tools.tool import key_name
from hexboard.ui.widgets import STRETCH, Line, add_item, button, column, empty, key_caps, label, menu_button, row

_TYPED = re.compile(r"(-?\d{1,6})?\s*(?:([+-])\s*(\d{1,3}))?")
_MOST_OTHERS = 4
_FIRST_HINT = "Drag a token to move it, and drop it on a foe to attack. When everyone has orders, the clock runs."


class _RollBox(QLineEdit):
    """It has the keyboard for much of a fight, so it leaves Space, undo and the like to the menus."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, maxLength=12, alignment=Qt.AlignmentFlag.AlignCenter)
        self.setAccessibleName("Roll")
        self.setFixedWidth(70)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() is QEvent.Type.ShortcutOverride:
            event.setAccepted(bool(self.text()) and "Ctrl" not in key_name(event))
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        super().keyPressEvent(event)
        event.accept()  # or the same Enter would go on to answer the next question too


class Strip(QFrame):
    def __init__(self, desk: Desk, commands: Commands) -> None:
        super().__init__()
        self.setObjectName("strip")
        self._desk, self._document, self._commands = desk, desk.document, commands
        self.entry = _RollBox(self)
        self.entry.returnPressed.connect(self._submit_roll)
        self.buttons: list[QPushButton] = []
        self.title = Line("strong")
        self._detail = Line("muted")
        self._keys: dict[str, QPushButton] = {}
        self._front: tuple[int, int] | None = None  # the attacker and defender that the GM brought forward
        self._others, self._answers = row(spacing=2), row(spacing=5)
        top, bottom = (
            row(self.title, self._detail, STRETCH, self._others, spacing=10),
            row(self.entry, self._answers, STRETCH),
        )
        self.setLayout(layout := column(top, bottom, spacing=3))
        layout.setContentsMargins(12, 4, 8, 6)
        self.setFixedHeight(2 * self.fontMetrics().height() + 32)
        self._document.changed.connect(self.refresh)

    def take_key(self, name: str) -> bool:
        """Digits reach the strip wherever the keyboard is."""
        if self.entry.isVisible() and (name.isdigit() or name in ("+", "-")):
            self.entry.setFocus()
            self.entry.insert(name)
        elif name == "Return" and self._document.encounter.questions:
            self._document.run()
        elif name in self._keys:
            self._keys[name].click()
        else:
            return False
        return True

    def refresh(self) -> None:
        document, encounter = self._document, self._document.encounter
        for layout in (self._others, self._answers):
            empty(layout)
        self.buttons, self._keys = [], {}
        question = None if document.in_the_past else next((each for each in encounter.questions if each.roll), None)
        if self.entry.hasFocus() and not question:
            self._desk.view.setFocus()
        self.entry.setVisible(question is not None)
        if document.in_the_past:
            self._show_past()
        elif question and question.roll:
            self._show_roll(question, question.roll)
        elif threats := document.system.threats(encounter):
            self._show_threats(threats)
        elif encounter.questions:
            question = encounter.questions[0]
            self._head(question.prompt)
            self._show_choices(document.system.choices(encounter, question), question.id)
        else:
            self._show_nothing()

    def _head(self, title: str, detail: str = "") -> None:
        self.title.setText(title)
        self._detail.setText(detail)

    def _add(self, widget: QWidget) -> None:
        self._answers.addWidget(widget)
        if isinstance(widget, QPushButton):
            self.buttons.append(widget)

    def _show_past(self) -> None:
        document, actions = self._document, self._commands.actions
        self._head(f"The board at {document.declared.time(document.shown.now)}", "Playing on keeps the other line too")
        self._add(button("Back to now", actions["to-now"].trigger, "first", "End"))
        self._add(button("Play on from here", actions["play-on"].trigger, hint=key_caps("Ctrl+B")))

    def _show_nothing(self) -> None:
        if self._desk.settings.flag("first-hint", True) and self._document.encounter.figures:
            self._head(_FIRST_HINT)
            self._add(button("Got it", self._dismiss_hint))
        else:
            self._head("Nothing to answer")
            self._add(label("Rolls, defences and reactions are asked for here, with their cost and odds.", "muted"))

    def _dismiss_hint(self) -> None:
        self._desk.settings.put("first-hint", False)
        self.refresh()

    # Rolls

    def _show_roll(self, question: Question, roll: Roll) -> None:
        self._head(f"{question.prompt}: {roll.dice}{aim(roll)}", working(roll) if roll.score or roll.modifiers else "")
        self.entry.clear()
        self.entry.setPlaceholderText(f"{roll.dice.totals[0]} to {roll.dice.totals[-1]}")
        self.entry.setFocus()
        self._add(button("Roll it  (Space)", self._document.run, "first"))
        self._add(
            button("Override…", partial(self._override, question, roll), hint="A modifier or a result, with a note")
        )
        how = "the successes, or minus how far the best die fell short," if roll.dice.rd else "the total"
        self._add(label(f"Type {how} and press Enter. +2 after it is a bonus of 2.", "muted"))

    def _submit_roll(self) -> None:
        document, found = self._document, _TYPED.fullmatch(self.entry.text().strip())
        question = next((each for each in document.encounter.questions if each.roll), None)
        if found is None:
            document.complain(BadInput(f"{shown(self.entry.text())} is not a total such as 11"))
        elif question:
            modifier = int(found[2] + found[3]) if found[2] else 0
            if document.answer(Answer(question.id, total=int(found[1]) if found[1] else None, modifier=modifier)):
                self.entry.clear()
        self.entry.selectAll()

    def _override(self, question: Question, roll: Roll) -> None:
        form, totals = Form(self, f"Override: {question.prompt}"), roll.dice.totals
        within_dice = section.between(totals[0], totals[-1])
        total = form.value(
            "Total rolled", lambda text: within_dice(text) if text else None, hint="Leave it empty to roll"
        )
        modifier = form.value(f"Add to the {'target' if roll.score else 'result'}", section.between(-1000, 1000), "0")
        verdicts: dict[str, Verdict | None] = {"As the dice say": None} | {each.capitalize(): each for each in Verdict}
        verdict = form.choice("Result", verdicts) if roll.score else lambda: None
        note = form.text("Note", hint="Why, for the log")
        form.ask(lambda: self._document.answer(Answer(question.id, None, total(), modifier(), verdict(), note())))

    # Defences

    def _show_threats(self, threats: Sequence[Threat]) -> None:
        document, figures = self._document, self._document.encounter.figures
        chosen = [each for each in threats if (each.attacker, each.defender) == self._front]
        asked = [each for each in threats if each.question]
        front = next(iter([each for each in chosen if each.question or not asked] or asked or threats))
        answered = f" · {' and '.join(front.answered)} booked" if front.answered else ""
        title = f"{figures[front.attacker].name} attacks {figures[front.defender].name}"
        self._head(title, f"{front.weapon} · lands {document.declared.time(front.lands)}{answered}")
        self._show_choices(front.choices, front.question)
        if front.why_none:
            self._add(label(f"No{' further' * bool(front.answered)} defence: {front.why_none}.", "muted"))
        others = [threat for threat in threats if threat is not front]
        for threat in others[:_MOST_OTHERS]:
            text = (
                f"{figures[threat.attacker].name[:9]} › {figures[threat.defender].name[:9]} {float(threat.lands):.2f}"
            )
            self._others.addWidget(
                button(text + " ?" * bool(threat.question), partial(self._bring_forward, threat), "quiet")
            )
        if rest := others[_MOST_OTHERS:]:
            self._others.addWidget(menu_button(partial(self._fill_rest, rest), f"{len(rest)} more ▾"))

    def _show_choices(self, choices: Sequence[Choice], question: int | None) -> None:
        for number, choice in enumerate(choices, 1):
            key = str(number) if choice.order else "0"
            self._keys[key] = each = self._choice_button(key, choice, question)
            each.setProperty("role", "first" if number == 1 and question else "")
            self._add(each)

    def _choice_button(self, key: str, choice: Choice, question: int | None) -> QPushButton:
        parts = [f"{key}  {choice.label}"]
        parts += [] if not choice.cost else [f"{amount(choice.cost)} {self._document.declared.unit}"]
        parts += [] if choice.odds is None else [f"{float(choice.odds):.0%}"]
        hint = (
            f"{choice.detail}\nIt works {choice.odds.numerator} times in {choice.odds.denominator}"
            if choice.odds
            else ""
        )
        result = button(" · ".join(parts), partial(self._choose, choice, question), hint=hint)
        result.setMinimumWidth(40)
        return result

    def _choose(self, choice: Choice, question: int | None) -> None:
        self._front = None
        if question:
            self._document.answer(Answer(question, choice.key))
        elif choice.order:
            self._document.give(choice.label, [choice.order], run=False)

    def _fill_rest(self, threats: Sequence[Threat], menu: QMenu) -> None:
        figures = self._document.encounter.figures
        for threat in threats:
            text = f"{figures[threat.attacker].name} attacks {figures[threat.defender].name}"
            add_item(
                menu, f"{text}\t{self._document.declared.time(threat.lands)}", partial(self._bring_forward, threat)
            )

    def _bring_forward(self, threat: Threat) -> None:
        self._front = threat.attacker, threat.defender
        self.refresh()
