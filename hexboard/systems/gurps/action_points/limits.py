"""How often an action with a limit has ended in a Turn."""

import math

from hexboard.model import Draft, Encounter, Figure, Mark, Order
from hexboard.systems.kit.action_rules import row_name, rule_for


class UsedInTurn(Mark, frozen=True, tag="gurps-ap.used-in-turn"):
    action: str
    second: int
    times: int

    keyed_by = ("action",)


def note_use(draft: Draft, order: Order) -> None:
    if rule_for(draft.encounter, order).per_turn:
        turn = math.ceil(draft.now)
        draft.mark(order.figure, UsedInTurn(row_name(order), turn, _uses(draft[order.figure], order, turn) + 1))


def is_spent(encounter: Encounter, figure: Figure, order: Order, turn: int) -> bool:
    return 0 < rule_for(encounter, order).per_turn <= _uses(figure, order, turn)


def _uses(figure: Figure, order: Order, turn: int) -> int:
    mark = figure.mark(UsedInTurn, row_name(order))
    return mark.times if mark and mark.second == turn else 0
