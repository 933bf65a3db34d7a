"""A whole fight with nobody at the table."""

import math
from collections.abc import Mapping
from fractions import Fraction

from msgspec import Struct

from hexboard.model import DiceMode, Draft, Encounter
from hexboard.playtest.bots import Bots, is_at_a_loss, sides_standing
from hexboard.playtest.tactics import MANNERS
from hexboard.systems import declaration_of

TACTICS: Mapping[str, str] = {tactic.value: manner.description for tactic, manner in MANNERS.items()}


class Ending(Struct, frozen=True):
    winner: str | None  # a side, or a figure that has none. None is a draw
    reason: str


def fight_out(draft: Draft, limit: Fraction) -> Ending:
    """Hand everyone to a bot, and run until one side is left or the clock reaches `limit`."""
    play_everyone(draft, limit)
    clock = declaration_of(draft.encounter)
    last = math.ceil(limit) - 1 if clock.takes_turns else limit
    return ending_of(draft.encounter) or Ending(None, f"the time limit: undecided after {clock.time(Fraction(last))}")


def play_everyone(draft: Draft, until: Fraction) -> None:
    bots = Bots(draft, set(draft.encounter.figures))
    bots.answer()
    if draft.now < until and not ending_of(draft.encounter):
        bots.run(until, _is_over)


def ending_of(encounter: Encounter) -> Ending | None:
    """None while the fight can go on."""
    left = sides_standing(encounter)
    if len(left) < 2:
        return Ending(left.pop(), "the last side standing") if left else Ending(None, "nobody is left standing")
    if all(encounter.dice_of(figure) is DiceMode.OFF for figure in encounter.figures.values()):
        return Ending(None, "the dice are off, so nobody can be hurt")
    return Ending(None, "the sides cannot find or reach each other") if _is_over(encounter) else None


def _is_over(encounter: Encounter) -> bool:
    standing = [figure for figure in encounter.figures.values() if not figure.down]
    return len({figure.side or figure.name for figure in standing}) < 2 or all(map(is_at_a_loss, standing))
