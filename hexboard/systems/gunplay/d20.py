"""A d20 with advantage or disadvantage."""

from hexboard.dice import Dice
from hexboard.model import Draft, Figure, Modifier, Roll
from hexboard.systems.gunplay.names import ASSISTED, BRACED
from hexboard.systems.kit.rolls import modifiers
from hexboard.systems.turns import state


def d20(draft: Draft, figure: Figure, against: Modifier | None, *bonuses: tuple[str, int], edge: int = 0) -> Roll:
    """An ally's help is used up by this roll. Advantage and disadvantage cancel."""
    assisted = state.effect(draft[figure.id], ASSISTED) is not None
    state.end_effect(draft, figure.id, ASSISTED)
    keep = max(-1, min(1, edge + assisted))
    return Roll(Dice(2 if keep else 1, 20, keep=keep), against, modifiers(*bonuses), high=True)


def uses_brace(draft: Draft, figure: Figure) -> int:
    braced = state.effect(draft[figure.id], BRACED) is not None
    state.end_effect(draft, figure.id, BRACED)
    return int(braced)
