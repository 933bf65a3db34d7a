"""Asking for a roll of real dice."""

import re
from functools import partial

from PySide6.QtCore import QEvent, QRegularExpression, Qt
from PySide6.QtGui import QKeyEvent, QRegularExpressionValidator
from PySide6.QtWidgets import QLineEdit

from hexboard.basics import section
from hexboard.basics.errors import BadInput, shown
from hexboard.model import Answer, Question, Roll, Verdict
from hexboard.systems.kit.rolls import aim, working
from hexboard.ui.board.tool import key_name
from hexboard.ui.panels.prompt import Prompt
from hexboard.ui.state.document import Document
from hexboard.ui.widgets.controls import Line, button
from hexboard.ui.widgets.form import Form

_TYPED = re.compile(r"(-?\d{1,6})?\s*(?:([+-])\s*(\d{1,3}))?")


class RollBox(QLineEdit):
    """It has the keyboard for much of a fight, so it leaves Space, undo and the like to the menus."""

    def __init__(self, document: Document) -> None:
        super().__init__(maxLength=12, alignment=Qt.AlignmentFlag.AlignCenter)
        self._document = document
        self._question = 0
        self.setAccessibleName("Roll")
        self.setFixedWidth(76)
        # A stray letter would sit there, and keep Space from rolling.
        self.setValidator(QRegularExpressionValidator(QRegularExpression(r"([-+\d][-+\d ]*)?"), self))
        self.returnPressed.connect(self._submit)

    def ask(self, question: Question, roll: Roll) -> Prompt:
        self._question = question.id
        self.clear()
        self.setPlaceholderText(f"{roll.dice.totals[0]} to {roll.dice.totals[-1]}")
        how = "the successes, or minus how far the best die fell short," if roll.dice.rd else "the total"
        answers = (
            button("Roll it  (Space)", self._document.run, "first"),
            button("Override…", partial(self._override, question, roll), hint="A modifier or a result, with a note"),
            Line("muted", text=f"Type {how} and press Enter. +2 after it is a bonus of 2."),
        )
        detail = working(roll) if roll.score or roll.modifiers else ""
        return Prompt(f"{question.prompt}: {roll.dice}{aim(roll)}", detail, answers)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() is QEvent.Type.ShortcutOverride:
            event.setAccepted(bool(self.text()) and "Ctrl" not in key_name(event))
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        super().keyPressEvent(event)
        event.accept()  # or the same Enter would go on to answer the next question too

    def _submit(self) -> None:
        if found := _TYPED.fullmatch(self.text().strip()):
            total, modifier = int(found[1]) if found[1] else None, int(found[2] + found[3]) if found[2] else 0
            if self._document.answer(Answer(self._question, total=total, modifier=modifier)):
                self.clear()
        else:
            self._document.complain(BadInput(f"{shown(self.text())} is not a total such as 11"))
        self.selectAll()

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
