"""The standard GURPS turn sequence: one manoeuvre a turn, which decides the defences until the next."""

from hexboard.systems.gurps.turns.ruleset import GurpsTurns

__all__ = ["GurpsTurns"]
