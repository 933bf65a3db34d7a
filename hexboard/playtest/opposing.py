"""Running the clock when bots play some figures and the GM the rest."""

import math
from fractions import Fraction

from hexboard import engine
from hexboard.engine.clock import LONGEST_RUN
from hexboard.model import Draft, Encounter, FigureId, Tone
from hexboard.playtest.bots import Bots
from hexboard.playtest.sides import is_decided
from hexboard.playtest.tactics import is_bot
from hexboard.systems import declaration_of, system_of


def bot_figures(encounter: Encounter) -> set[FigureId]:
    return {key for key, figure in encounter.figures.items() if is_bot(encounter, figure)}


def needing_the_gm(encounter: Encounter) -> list[FigureId]:
    waiting = system_of(encounter).needs_orders(encounter)
    return [key for key in waiting if not is_bot(encounter, encounter.figures[key])]


def answer_for_bots(draft: Draft) -> None:
    if draft.encounter.questions:
        Bots(draft, bot_figures(draft.encounter)).answer()


def run_to_decision(draft: Draft) -> None:
    """As the engine's own, but a bot's decisions do not stop the clock."""
    start, bots = draft.encounter, bot_figures(draft.encounter)
    if all(start.figures[key].down for key in bots) or is_decided(start):
        engine.run_to_decision(draft)
        return
    idle, seen = set(needing_the_gm(start)), len(start.log)
    # Bots never run out of orders, so a figure of the GM's that has none must not be left standing for long.
    length = 1 if idle and not declaration_of(start).takes_turns else LONGEST_RUN

    def decision(encounter: Encounter) -> bool:
        nonlocal seen, idle
        alerts = (line for line in encounter.log.since(seen) if line.tone in (Tone.ALERT, Tone.REFUSAL))
        told = any(line.figure not in bots for line in alerts)
        waiting = set(needing_the_gm(encounter))
        fresh, seen, idle = waiting - idle, len(encounter.log), waiting
        return told or bool(fresh) or is_decided(encounter)

    Bots(draft, bots).run(Fraction(math.floor(start.now) + length), decision)
