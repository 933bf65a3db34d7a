"""What a figure may react to, and the choices that it then has."""

from fractions import Fraction

from msgspec import Raw, Struct

from hexboard.basics.exact import ZERO
from hexboard.model import Draft, FigureId, Order
from hexboard.model.questions import NO_FACTS
from hexboard.systems.declared import Choice

# Saves hold these names, so they are permanent.
REACTION = "reaction"  # a kind of task, and of question
ATTACKED, LEFT_REACH = "attacked", "left-reach"  # kinds of trigger that several systems have


class Trigger(Struct, frozen=True):
    kind: str
    reactor: FigureId
    provoker: FigureId
    prompt: str
    facts: Raw = NO_FACTS


def provoke(draft: Draft, trigger: Trigger) -> None:
    draft.put_off(REACTION, trigger)


def choice(order: Order, label: str, cost: Fraction = ZERO, odds: Fraction | None = None, detail: str = "") -> Choice:
    key = " ".join(filter(None, (order.do, order.variant, str(order.ap or ""), "retreat" * order.retreat)))
    return Choice(key, label, cost, odds, detail, order)
