"""A whole fight with nobody at the table."""

from collections.abc import Mapping
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from hexboard import engine
from hexboard.engine.clock import resolve
from hexboard.model import Draft, Encounter
from hexboard.systems import declaration_of, system_of
from hexboard.systems.targets import nearest_foes

TACTICS: Mapping[str, str] = {
    "aggressive": "Goes straight for a foe and keeps attacking",
    "cautious": "Stays with its friends, and lets the foe come to it",
    "skirmisher": "Works round to a flank, and keeps its distance with a bow",
    "random": "Gives any legal order, as a yardstick for the others",
}


class Ending(Struct, frozen=True):
    winner: str | None  # a side, or a figure that has none. None is a draw
    reason: str


def fight_out(draft: Draft, limit: Fraction) -> Ending:
    """Hand everyone to a bot, and run until one side is left or the clock reaches `limit`."""
    system = system_of(draft.encounter)
    resolve(draft, unattended=True)
    for figure in draft.encounter.figures.values():
        if not figure.down and (foes := nearest_foes(draft.encounter, figure)):
            trial = Draft(draft.encounter)
            order = replace(system.attack_on(draft.encounter, figure, foes[0]).order, target=None)
            system.give(trial, order)
            draft.emit(*trial.events)
    if len(_standing(draft.encounter)) > 1:
        engine.advance(draft, limit, lambda encounter: len(_standing(encounter)) < 2, unattended=True)
    left = _standing(draft.encounter)
    if len(left) > 1:
        return Ending(None, f"still undecided at {declaration_of(draft.encounter).time(limit)}")
    return Ending(left.pop(), "the last side standing") if left else Ending(None, "nobody is left standing")


def _standing(encounter: Encounter) -> set[str]:
    return {figure.side or figure.name for figure in encounter.figures.values() if not figure.down}
