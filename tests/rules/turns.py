"""Short fights under the systems with turns."""

from hexboard.api.reports import play_report
from tests.rules.bout import Bout


def duel(rules, *orders, a=None, b=None, dice="off", **keys):
    """A at [6, 6] faces B at [6, 5], on a map large enough for a long run."""
    board = {"columns": 30, "rows": 40, **keys.pop("board", {})}
    return Bout(*orders, a=a, b=b, rules=rules, dice=dice, board=board, **keys)


def done(bout, who="A"):
    """One figure's entries as (action, cost, round), with the outcome unless it is done."""
    return [
        (each["action"], each["cost"], each["turn"], *[each["outcome"]] * (each["outcome"] != "done"))
        for each in play_report(bout.encounter)["actions"]
        if each["figure"] == who
    ]


def report(bout):
    return play_report(bout.encounter)


def refusal(bout):
    return next(line.text for line in bout.encounter.log if line.tone == "refusal")
