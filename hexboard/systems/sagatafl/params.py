"""Each action of Sagatafl, with the keys that it heeds."""

from typing import Annotated

from msgspec.structs import replace

from hexboard.basics import section
from hexboard.model import Order
from hexboard.systems.actions import ROUTE, TARGET, Action, Param, fixed
from hexboard.systems.kit.names import ATTACK, ENGAGE
from hexboard.systems.kit.params import Points, WithWeapon
from hexboard.systems.sagatafl.names import BANK, CHARGE, KICK, POWER_STRIKE, PRECISE_STRIKE, PUNCH, STRIKES
from hexboard.systems.turns.orders import ENGAGE_KEYS

STANDING_STRIKES = (ATTACK, PRECISE_STRIKE, POWER_STRIKE, PUNCH, KICK)


class EngageParams(WithWeapon, frozen=True, tag="sagatafl.engage"):
    strike: Annotated[str, Param("Strike", choices=fixed(*STANDING_STRIKES))] = ATTACK


class BankParams(Points, frozen=True, tag="sagatafl.bank"):
    end_turn: Annotated[bool, Param("And end the turn", section.flag)] = False


_STRIKE = Action(TARGET, WithWeapon)
ACTIONS = {
    **dict.fromkeys(STRIKES, _STRIKE),
    CHARGE: _STRIKE.plus(ROUTE),
    BANK: Action(params=BankParams),
    ENGAGE: Action(ENGAGE_KEYS, EngageParams),
}


def as_a_strike(order: Order) -> Order:
    """The blow that an engage leads to. Any other order is itself."""
    if order.do != ENGAGE:
        return order
    asked = order.of(EngageParams)
    return replace(order, do=asked.strike, params=WithWeapon(asked.weapon) if asked.weapon else None)
