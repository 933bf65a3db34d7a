"""A bot's decision at the table, against a frame."""

from hexboard.bots import blows, duels
from hexboard.bots.policy import Policy
from hexboard.model import Draft
from tests.benchmarks.measure import Result, medians
from tests.support import SWORD, figure, table

FRAME = 1000 / 60


def melee(rules):
    """Ten against ten, in two lines that touch."""
    sides = (("Blue", 7, "N"), ("Red", 6, "S"))
    figures = [
        figure(f"{side} {n}", (n + 1, row), side=side, facing=facing, weapons=[SWORD | {"skill": 16}], dr=2)
        for side, row, facing in sides
        for n in range(10)
    ]
    return table(*figures, rules=rules, dice="auto").encounter


def decide(encounter, *, afresh):
    if afresh:
        blows.matchup.cache_clear()
        duels.duel.cache_clear()
    next(Policy(Draft(encounter), encounter.figures[5]).ideas())


def run():
    for rules in ("gurps-ap", "gurps-turns"):
        encounter = melee(rules)
        for afresh, when in ((True, "first"), (False, "later")):
            (time,) = medians(lambda now=encounter, new=afresh: decide(now, afresh=new), runs=9)
            yield Result(f"{rules}: a bot's {when} decision against a foe, and a frame", time, FRAME, at_most_times=1)
