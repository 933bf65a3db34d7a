"""Handing sides and figures to bots, taking them back, and watching bots play everyone."""

import math
from collections.abc import Callable
from fractions import Fraction
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QMenu

from hexboard.bots.opposition import bot_figures
from hexboard.bots.tactics import MANNERS, tactic_of
from hexboard.bots.whole_fight import ending_of, play_everyone
from hexboard.model import Encounter, Side
from hexboard.model.events import Event, SideSet
from hexboard.model.figure_events import Changed
from hexboard.model.tactics import AnyTactic, BundledTactic
from hexboard.ui.commands.command import Command, Entry, Submenu
from hexboard.ui.desk import Desk
from hexboard.ui.state.document import Document
from hexboard.ui.widgets.controls import add_item, literal, tip


def entries(desk: Desk) -> list[Entry]:
    document, watching = desk.document, _Watching(desk.document)

    def can_watch() -> bool:
        return bool(document.encounter.figures) and not document.in_the_past

    return [
        Submenu("Hand a side to a &bot", partial(_fill_sides, desk)),
        Command(
            "watch-bots",
            "&Watch bots play everyone",
            watching.toggle,
            ("Ctrl+Shift+B",),
            enabled=can_watch,
            ticked=lambda: watching.on,
        ),
        Command(
            "take-back",
            "Take everyone back from the bots",
            partial(document.edit, "Take everyone back", _everyone_back),
            enabled=lambda: bot_figures(document.encounter),
        ),
    ]


def fill_side(desk: Desk, menu: QMenu, side: Side) -> None:
    def hand(tactic: AnyTactic | None) -> None:
        def events(encounter: Encounter) -> list[Event]:
            members = (each for each in encounter.figures.values() if each.side == side.name and each.bot is not None)
            handed = replace(encounter.sides[side.name], bot=tactic is not None, tactic=tactic or side.tactic)
            return [SideSet(handed), *(Changed(each.id, bot=None) for each in members)]

        desk.document.edit(f"Hand {side.name} to a bot" if tactic else f"Take back {side.name}", events)

    add_item(menu, "The GM", partial(hand, None), ticked=not side.bot)
    _add_tactics(menu, hand, (side.tactic or BundledTactic.AGGRESSIVE) if side.bot else None)


def fill_figures(desk: Desk, menu: QMenu) -> None:
    document, figure = desk.document, desk.document.figure
    if figure is None:
        menu.addAction("Select a figure first").setEnabled(False)
        return

    def change(label: str, bot: bool | None, tactic: AnyTactic | None) -> None:
        document.edit(label, lambda _: [Changed(key, bot=bot, tactic=tactic) for key in document.selection])

    add_item(menu, "Whoever plays its side", partial(change, "Follow the side", None, None), ticked=figure.bot is None)
    add_item(menu, "The GM", partial(change, "Take back", False, figure.tactic), ticked=figure.bot is False)
    chosen = tactic_of(document.shown, figure) if figure.bot else None
    _add_tactics(menu, partial(change, "Hand to a bot", True), chosen)


def _add_tactics(menu: QMenu, hand: Callable[[AnyTactic], None], chosen: AnyTactic | None) -> None:
    menu.setToolTipsVisible(True)
    for tactic, manner in MANNERS.items():
        action = add_item(menu, f"{tactic.title()} bot", partial(hand, tactic), ticked=str(tactic) == str(chosen))
        action.setToolTip(tip(manner.description))


def _fill_sides(desk: Desk, menu: QMenu) -> None:
    for side in desk.document.encounter.sides.values():
        fill_side(desk, menu.addMenu(literal(side.name)), side)
    if menu.isEmpty():
        menu.addAction("There are no sides").setEnabled(False)


def _everyone_back(encounter: Encounter) -> list[Event]:
    sides = (SideSet(replace(side, bot=False)) for side in encounter.sides.values() if side.bot)
    return [*sides, *(Changed(key, bot=None) for key, figure in encounter.figures.items() if figure.bot)]


class _Watching(QObject):
    """Plays a round, lets it be shown, and plays the next. Anything else that changes the fight stops it."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._document = document
        self._left: Encounter | None = None  # the fight as the last round left it
        self._timer = QTimer(self, singleShot=True, interval=0)
        self._timer.timeout.connect(self._play_a_round)
        document.changed.connect(self._go_on)

    @property
    def on(self) -> bool:
        return self._left is self._document.encounter and not self._document.in_the_past

    def toggle(self) -> None:
        self._left = None if self.on else self._document.encounter
        self._go_on()

    def _go_on(self) -> None:
        if self._left is not None:
            self._timer.start()

    def _play_a_round(self) -> None:
        document, before = self._document, self._document.encounter
        if not self.on:
            self._left = None
        elif ending := ending_of(before):
            self._left = None
            document.changed.emit()
            document.told.emit(str(ending), False)
        elif not document.playback.frame:
            document.fighting = True
            played = document.attempt("Bots play", partial(play_everyone, until=Fraction(math.floor(before.now) + 1)))
            self._left = document.encounter if played and document.encounter is not before else None
