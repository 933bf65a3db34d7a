"""Giving ground before a blow."""

from hexboard.basics.errors import NoRoute
from hexboard.model import Figure, Step, Stride
from hexboard.pathing import Walker


def step_away(walker: Walker, attacker: Figure | None) -> Step:
    """A sidestep straight away from the attacker, or with none, backwards. Raises NoRoute if there is no room."""
    at, facing, reason = walker.start.at, walker.start.facing, ""
    for way in attacker.at.directions_to(at) if attacker and attacker.at != at else (facing.turned(3),):
        try:
            (step,) = walker.walk([Stride("sidestep", way=way)])
        except NoRoute as error:
            reason = error.cause
            continue
        if not (reason := walker.why_not_stand(at.neighbour(way), facing) or ""):
            return step
    raise NoRoute(reason)
