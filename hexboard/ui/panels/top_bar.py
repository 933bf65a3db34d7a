"""The bar above the board: the mode, the clock, who is waited for, and the rules."""

from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QSizePolicy, QToolBar, QWidget

from hexboard.bots.opposition import needing_the_gm
from hexboard.ui.commands import fight_menu
from hexboard.ui.commands.command import Commands
from hexboard.ui.desk import Desk
from hexboard.ui.state.gestures import is_before_the_first_round, outcome
from hexboard.ui.widgets.controls import Line, Segments, label, literal, menu_button


class TopBar(QToolBar):
    def __init__(self, desk: Desk, commands: Commands) -> None:
        super().__init__("Clock", movable=False, iconSize=QSize(20, 20))
        self._document = document = desk.document
        self.mode = Segments({"set-up": "Set up", "fight": "Fight"})
        self.mode.setFixedWidth(150)
        self.mode.buttons["set-up"].setToolTip("Move figures at no cost")
        self.mode.buttons["fight"].setToolTip("Moves and actions take time")
        self.mode.picked.connect(lambda mode: document.set_fighting(mode == "fight"))
        self.clock, self.waiting = label(role="big"), Line("notice")
        self.clock.setMinimumWidth(160)
        self.waiting.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self._lines = menu_button(partial(fight_menu.fill_lines, desk), hint="Go to another line of play")
        self._rules = menu_button(partial(fight_menu.fill_options, desk), hint="The rules and their options")
        self._dice = menu_button(partial(fight_menu.fill_dice, desk), hint="Who rolls, and who is asked to defend")

        actions = commands.actions
        self.addWidget(_gap(38))
        self.addWidget(self.mode)
        self.addWidget(_gap(10))
        self.addActions([actions[key] for key in ("undo", "redo", "fit", "print", "players-window")])
        self.addWidget(_gap(44))
        self.addActions([actions["to-start"], actions["run"]])
        for widget in (_gap(4), self.clock, self.waiting):
            self.addWidget(widget)
        self._lines_slot = self.addWidget(self._lines)
        self.addWidget(self._rules)
        self.addWidget(self._dice)
        document.changed.connect(self.refresh)
        document.playback.ticked.connect(self._show_frame)

    def refresh(self) -> None:
        document, encounter = self._document, self._document.shown
        self.mode.show_choice("fight" if document.fighting else "set-up")
        self.clock.setText(document.declared.clock(encounter.now))
        self.waiting.setText(self._waiting_for())
        self._rules.setText(f"{literal(document.declared.title[:40])} ▾")
        modes = {encounter.dice_of(figure) for figure in encounter.figures.values()} or {encounter.settings.dice}
        self._dice.setText(f"Dice: {' and '.join(sorted(modes, reverse=True))} ▾")
        lines = document.table.history.line_count
        self._lines_slot.setVisible(lines > 1)
        self._lines.setText(f"{lines} lines of play ▾")

    def _waiting_for(self) -> str:
        document, encounter = self._document, self._document.encounter
        if document.in_the_past:
            return "Looking at the past"
        if question := document.question:
            return f"{encounter.figures[question.figure].name} must {'roll' if question.roll else 'choose'}"
        if not document.fighting:
            return "Moves are free"
        if outcome(encounter):
            return "The fight is over"
        if is_before_the_first_round(encounter):
            return f"Space begins the first {document.declared.round_name.lower()}"
        names = [encounter.figures[key].name for key in needing_the_gm(encounter)]
        if len(names) > 3:
            return f"{names[0]} and {len(names) - 1} others need orders"
        if names:
            return f"{', '.join(names)} need{'s' * (len(names) == 1)} orders"
        return "Space runs the clock" if encounter.figures else ""

    def _show_frame(self) -> None:
        if frame := self._document.playback.frame:
            self.clock.setText(self._document.declared.clock(frame.now))
            self.waiting.clear()


def _gap(width: int) -> QWidget:
    gap = QWidget()
    gap.setFixedWidth(width)
    return gap
