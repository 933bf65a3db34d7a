"""Until when an attack that has been given can still be changed: until its dice are rolled."""

from collections.abc import Iterable

from hexboard.basics.errors import HexboardError
from hexboard.engine.watchdog import WatchedDraft
from hexboard.model import DiceMode, Encounter, Order, RollKind
from hexboard.model.events import Asked, Event
from hexboard.ui.state import gestures
from hexboard.ui.state.document import Document


def would_be_rolled_at_once(document: Document, order: Order) -> bool:
    """If it were given now, and the clock ran on."""
    encounter = document.encounter
    if encounter.dice_of(encounter.figures[order.figure]) is not DiceMode.AUTO:
        return False
    trial = WatchedDraft(encounter)
    try:
        gestures.give_each(trial, [order])
        gestures.play_on(trial, clock_runs=document.runs_by_itself)
    except HexboardError:
        return False
    return _has_rolled(order, trial.events, trial.encounter)


def can_still_change(document: Document, order: Order) -> bool:
    """The order that the latest gesture gave."""
    encounter, history = document.encounter, document.table.history
    figure = encounter.figure(order.figure)
    if figure is None or _has_rolled(order, history.commits[history.head].events, encounter):
        return False
    asked = any(question.figure in (order.figure, order.target) for question in encounter.questions)
    return asked or any(plan.order.target == order.target for plan in figure.plans)


def _has_rolled(order: Order, events: Iterable[Event], after: Encounter) -> bool:
    questions = (event.question for event in events if isinstance(event, Asked))
    own = (question for question in questions if question.roll and question.figure == order.figure)
    return any(question.kind is not RollKind.DEFENCE and not after.question(question.id) for question in own)
