"""The strip under the board: the roll that is wanted, the attacks that are coming, or what to do next."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QPushButton

from hexboard.ui.commands.command import Commands
from hexboard.ui.desk import Desk
from hexboard.ui.panels.prompt import Prompt
from hexboard.ui.panels.roll_box import RollBox
from hexboard.ui.panels.threats import Threats
from hexboard.ui.state.gestures import is_before_the_first_round, outcome
from hexboard.ui.widgets.controls import STRETCH, Line, add_shown, button, column, empty, holder, row

_MOST_ROWS, _GAP = 3, 5  # of answers, and the pixels between them
_FIRST_HINT = "Drag a token to move it, and drop it on a foe to attack. When everyone has orders, the clock runs."


class Strip(QFrame):
    """One row high until a fight first needs more. Then it stays so, or the board would jump at every blow."""

    def __init__(self, desk: Desk, commands: Commands) -> None:
        super().__init__()
        self.setObjectName("strip")
        self._desk, self._document, self._commands = desk, desk.document, commands
        self.entry, self._threats = RollBox(desk.document), Threats(desk.document, self.refresh)
        self.title, self._detail = Line("strong"), Line("muted")
        self._prompt = Prompt("")
        self._aside, self._answers = row(spacing=4), [row(spacing=_GAP) for _ in range(_MOST_ROWS)]
        first = row(self.title, self._detail, self._aside, spacing=10)
        first.setStretch(1, 1)
        self._rows = [holder(row(self.entry, self._answers[0], STRETCH))]
        self._rows += [holder(row(each, STRETCH)) for each in self._answers[1:]]
        rows = holder(first), *self._rows
        for each in rows:
            each.setFixedHeight(self.fontMetrics().height() + 11)
        self.setLayout(layout := column(*rows, spacing=2))
        layout.setContentsMargins(12, 3, 8, 4)
        self._shrink()
        self._document.replaced.connect(self._shrink)
        self._document.changed.connect(self.refresh)

    @property
    def buttons(self) -> list[QPushButton]:
        return [each for each in (*self._prompt.answers, *self._prompt.aside) if isinstance(each, QPushButton)]

    def take_key(self, name: str) -> bool:
        """Digits reach the strip wherever the keyboard is."""
        if self.entry.isVisible() and (name.isdigit() or name in ("+", "-")):
            self.entry.setFocus()
            self.entry.insert(name)
        elif name == "Return" and self._document.encounter.questions:
            self._document.run()
        elif name in self._prompt.keys:
            self._prompt.keys[name]()
        else:
            return False
        return True

    def refresh(self) -> None:
        document = self._document
        rolls = (
            [] if document.in_the_past else [(each, each.roll) for each in document.encounter.questions if each.roll]
        )
        if self.isAncestorOf(self.window().focusWidget() or self.window()) and not rolls:
            self._desk.view.setFocus()
        self.entry.setVisible(bool(rolls))
        self._prompt = prompt = self.entry.ask(*rolls[0]) if rolls else self._without_a_roll()
        self.title.setText(prompt.title)
        self._detail.setText(prompt.detail)
        for layout in (self._aside, *self._answers):
            empty(layout)
        for widget in prompt.aside:
            add_shown(self._aside, widget)
        if not document.fighting:
            self._shrink()
        self._flow()
        if rolls:
            self.entry.setFocus()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._flow()

    def _flow(self) -> None:
        """A button that would be cut short goes on to the next row."""
        room, line, used = self.width() - 20, 0, 0
        for widget in self._prompt.answers:
            add_shown(self._answers[line], widget)  # only now has it the style that decides its width
            width = widget.minimumSizeHint().width()
            if used and used + width > room and line + 1 < _MOST_ROWS:
                line, used = line + 1, 0
                add_shown(self._answers[line], widget)
            used += width + _GAP
            self._rows[line].show()

    def _shrink(self) -> None:
        for each in self._rows:
            each.hide()

    def _without_a_roll(self) -> Prompt:
        document, encounter = self._document, self._document.encounter
        if document.in_the_past:
            title = f"The board at {document.declared.time(document.shown.now)}"
            ways = self._button("Back to now", "to-now", "first"), self._button("Play on from here", "play-on")
            return Prompt(title, "Playing on keeps the other line too", aside=ways)
        question, threats = document.question, document.system.reporter.threats(encounter)
        if threats and (question is None or any(each.question == question.id for each in threats)):
            return self._threats.prompt(threats)
        if question:
            return self._threats.offer(
                question.prompt, document.system.referee.choices(encounter, question), question.id
            )
        return self._next_step()

    def _next_step(self) -> Prompt:
        encounter = self._document.encounter
        if not self._document.fighting or not encounter.figures:
            ways = [self._button("Import sheets…", "import-figures"), self._button("Library…", "library")]
            if not encounter.figures:
                ways.append(self._button("Add a figure…", "add-figure"))
                return Prompt("No figures yet", "Drop character sheets on the board, or use these", aside=ways)
            ways.append(self._button("Fight", "setting-up", "first"))
            return Prompt("Setting up", "Put everyone in place, then press Fight", aside=ways)
        if result := outcome(encounter):
            return Prompt(result, aside=[self._button("New encounter with these figures…", "carry-on")])
        if is_before_the_first_round(encounter):
            begin = self._button("Begin  (Space)", "run", "first")
            return Prompt("Nobody's turn has come yet", "Beginning settles the order. So does any drag", aside=[begin])
        if self._desk.settings.flag("first-hint", True):
            return Prompt(_FIRST_HINT, aside=[button("Got it", self._dismiss_hint)])
        return Prompt("Nothing to answer", "Rolls, defences and reactions are asked for here, with their cost and odds")

    def _button(self, text: str, command: str, role: str = "") -> QPushButton:
        action = self._commands.actions[command]
        result = button(text, action.trigger, role)
        result.setToolTip(action.toolTip())
        return result

    def _dismiss_hint(self) -> None:
        self._desk.settings.put("first-hint", False)
        self.refresh()
