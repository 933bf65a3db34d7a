"""The attack card: the odds of every way, place and option, against one painted pointer move of a drag."""

import statistics

from hexboard.files.scenario.orders import read_order
from hexboard.systems import SYSTEMS
from hexboard.ui.orders.card_contents import contents_of
from tests.benchmarks.bench_routes import drag
from tests.benchmarks.measure import Result, milliseconds
from tests.support import SWORD, figure, table

SWORD_WAYS = [
    {"name": "Sword (Swing)", "skill": 18, "damage": "2d+1 cut"},
    {"name": "Sword (Thrust)", "skill": 18, "damage": "1d+2 imp"},
]
RIFLE = [{"name": "Rifle", "skill": 16, "damage": "5d pi", "range": 500, "rof": 9, "recoil": 2, "shots": 30}]


def card(rules, weapons, dr):
    options = {"advanced": True} if rules.startswith("gurps") else {}
    me = figure("A", side="Red", facing="N", weapons=weapons)
    foe = figure("B", (6, 5), side="Blue", facing="S", weapons=[SWORD], dr=dr, hp=10 + dr)
    encounter = table(me, foe, rules=rules, dice="auto", options=options).encounter
    order = read_order({"figure": "A", "do": "engage", "target": "B"}, encounter)[0]
    return milliseconds(lambda: contents_of(encounter, order))


def run():
    field = table(figure("A", (4, 10)), board={"columns": 40, "rows": 20})
    layout = field.encounter.board.layout
    for rules in SYSTEMS:
        move = drag(field, layout.hex(4, 10), layout.hex(34, 10))
        for name, weapons in (("a sword", SWORD_WAYS), ("a rifle", RIFLE)):
            # Each foe is new, so that nothing worked out for the last one serves.
            work = statistics.median(card(rules, weapons, dr) for dr in range(9))
            yield Result(f"the whole card for {name}, {rules}", work, move, at_most_times=1)
