"""Making the attack card's variants from an action's declared parameters."""

from collections.abc import Mapping

from hexboard.model import Order
from hexboard.systems.actions import Action
from hexboard.systems.attacks import Variant


def one_of_each(action: Action, order: Order, key: str, hints: Mapping[str, str]) -> list[Variant]:
    """The order with a parameter at each of these values."""
    now = action.values_in(order)[key]
    return [
        Variant(value[:1].upper() + value[1:], action.filled(order, {key: value}), value == now, hint)
        for value, hint in hints.items()
    ]


def switch(action: Action, order: Order, key: str, hint: str, on: object = True, off: object = False) -> Variant:
    """The order with a parameter turned on, or off if it is on."""
    chosen = action.values_in(order)[key] != off
    return Variant(action.parameters[key].label, action.filled(order, {key: off if chosen else on}), chosen, hint)
