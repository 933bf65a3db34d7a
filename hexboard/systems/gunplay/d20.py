"""A d20 with advantage or disadvantage."""

from hexboard.dice import Dice
from hexboard.model import Draft, Figure, Modifier, Roll
from hexboard.systems.gunplay.marks import Assisted, Braced
from hexboard.systems.kit.rolls import modifiers


def d20(draft: Draft, figure: Figure, against: Modifier | None, *bonuses: tuple[str, int], edge: int = 0) -> Roll:
    """An ally's help is used up by this roll. Advantage and disadvantage cancel."""
    assisted = draft[figure.id].mark(Assisted) is not None
    draft.unmark(figure.id, Assisted)
    keep = max(-1, min(1, edge + assisted))
    return Roll(Dice(2 if keep else 1, 20, keep=keep), against, modifiers(*bonuses), high=True)


def uses_brace(draft: Draft, figure: Figure) -> int:
    braced = draft[figure.id].mark(Braced) is not None
    draft.unmark(figure.id, Braced)
    return int(braced)
