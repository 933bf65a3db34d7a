"""The orders of magic, and their parameters."""

from typing import Annotated

from hexboard.basics import section
from hexboard.geometry import Hex
from hexboard.model import Order, Params
from hexboard.systems.actions import LABEL, TARGET, Action, Param
from hexboard.systems.gurps.combat.params import SPELL, Concentrating
from hexboard.systems.gurps.magic.wording import MOST_ENERGY
from hexboard.systems.kit.names import CANCEL_SPELL, CAST, MAINTAIN

WIDEST = 100  # yards of radius


class CastParams(Concentrating, frozen=True, tag="gurps.cast"):
    spell: Annotated[str, SPELL] = ""
    energy: Annotated[int | None, Param("Energy", section.between(0, MOST_ENERGY))] = None
    radius: Annotated[int | None, Param("Radius", section.between(1, WIDEST))] = None
    at_hex: Annotated[Hex | None, Param("At a hex", hex=True)] = None
    hp: Annotated[int, Param("HP spent", section.between(0, MOST_ENERGY))] = 0
    keep_up: Annotated[bool, Param("Keep it up", section.flag)] = False


class UpkeepParams(Params, frozen=True, tag="gurps.upkeep"):
    spell: Annotated[str, SPELL] = ""
    keep_up: Annotated[bool, Param("Keep it up", section.flag)] = True


MAGIC_ACTIONS = {
    CAST: Action(TARGET | LABEL | {"to"}, CastParams),
    MAINTAIN: Action(TARGET, UpkeepParams),
    CANCEL_SPELL: Action(TARGET, UpkeepParams),
}


def casts(order: Order) -> bool:
    """False for a rule file's own action of that name, which has no such parameters."""
    return isinstance(order.params, CastParams)
