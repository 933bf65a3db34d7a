"""The odds of an order under whatever rules are in force."""

from hexboard.basics.errors import BadInput, Refusal
from hexboard.model import Encounter, Order
from hexboard.systems.attacks import Odds
from hexboard.systems.kit.checks import check_order
from hexboard.systems.kit.names import CAST
from hexboard.systems.registry import declaration_of, system_of


def odds_of(encounter: Encounter, order: Order) -> Odds:
    """Raises Refusal if the order is no attack, or the rules forbid its keys."""
    try:
        if order.target is None and order.to is None and order.do != CAST:
            raise BadInput("the odds of an attack need a 'target'")
        check_order(encounter, encounter.figures[order.figure], order, is_move=False)
        order = declaration_of(encounter).actions[order.do].checked(encounter, order)
        return system_of(encounter).attacks.odds(encounter, order)
    except BadInput as error:
        raise Refusal(str(error)) from None
