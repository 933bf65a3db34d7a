"""How much the GM must do for each blow, with five heroes' typed dice against ten automatic orcs.

The manual's counts are of three fights under each system, which take minutes: set HEXBOARD_SEEDS to "1 2 3".
"""

import os
import random
from dataclasses import dataclass

from hexboard.bots.opposition import needing_the_gm
from hexboard.model import RollKind
from hexboard.model.events import Asked
from hexboard.ui.state.gestures import outcome
from tests.support import figure, table

SEEDS = [int(each) for each in os.environ.get("HEXBOARD_SEEDS", "1").split()]
SWORD = {"name": "Broadsword", "skill": 14, "damage": "2d+1 cut", "reach": "1"}
AXE = {"name": "Axe", "skill": 12, "damage": "1d+3 cut", "reach": "1"}
NAMES = ("Thrax", "Mira", "Odo", "Brann", "Ysolde")


def melee(rules, seed):
    heroes = [
        figure(name, (4 + 2 * number, 9), side="Heroes", facing="N", weapons=[SWORD], base_move=5.5 + number / 4)
        | {"st": 13, "dx": 13, "ht": 12, "dr": 4, "shield": 13}
        for number, name in enumerate(NAMES)
    ]
    orcs = [
        figure(f"Orc {number + 1}", (3 + number, 3), side="Orcs", facing="S", weapons=[AXE], st=12, dr=1, shield=10)
        for number in range(10)
    ]
    keys = {"dice": "auto", "seed": seed, "sides": {"Heroes": {"dice": "typed"}}, "options": {"advanced": True}}
    return table(*heroes, *orcs, rules=rules, board={"columns": 16, "rows": 11}, **keys)


@dataclass
class Count:
    blows: int = 0
    dice: int = 0
    others: int = 0


def fight_to_the_end(gm, seed, count):
    """One input is a drag, a click, a key, or what is typed before one Enter. Each roll is typed by itself."""
    document, dice, before = gm.document, random.Random(seed), gm.inputs
    typed = 0
    gm.click("Orc 1")
    gm.keys("Ctrl+A", "N")
    while not outcome(gm.encounter):
        assert gm.encounter.now < 200
        question, waiting = document.question, needing_the_gm(gm.encounter)
        assert question is None or gm.encounter.figures[question.figure].side == "Heroes"
        if question and question.roll:
            rolled = question.roll.dice
            gm.type_roll(rolled.total(tuple(dice.randint(1, rolled.sides) for _ in range(rolled.count))))
            typed += 1
        elif waiting and not question:
            give_an_order(gm, gm.encounter.figures[waiting[0]])
        else:
            gm.keys("Space")
    history = document.table.history
    asked = (event.question for commit in history.commits for event in commit.events if isinstance(event, Asked))
    count.blows += sum(question.kind is RollKind.ATTACK for question in asked)
    count.dice += typed
    count.others += gm.inputs - before - typed


def give_an_order(gm, me):
    """Enter if that repeats an attack on a foe who still stands, and else a drop on the nearest that can be reached."""
    encounter = gm.encounter
    last = gm.document.manoeuvres.to_repeat(encounter, me)
    target = last and encounter.figure(last.order.target)
    if target and not target.down and gm.document.selection[:1] == (me.id,):
        gm.keys("Return")
    foes = [each for each in encounter.figures.values() if each.is_foe_of(me) and not each.down]
    for foe in sorted(foes, key=lambda each: each.at.distance(me.at))[:3]:
        if gm.encounter is encounter:
            gm.drag(me.name, foe.name)
    if gm.encounter is encounter:
        gm.keys("Space")


def counted(gm, rules):
    count = Count()
    for seed in SEEDS:
        gm.document.load(melee(rules, seed))
        fight_to_the_end(gm, seed, count)
    return count


def test_action_points_ask_less_of_the_gm_than_turns(sit_down):
    gm = sit_down(melee("gurps-ap", 0))
    gm.document.playback.enabled = False
    gm.window.setUpdatesEnabled(False)  # painting would take a third of the time
    points, turns = counted(gm, "gurps-ap"), counted(gm, "gurps-turns")
    print(points, turns)
    assert points.others <= 0.3 * points.blows
    assert (points.others + points.dice) / points.blows < (turns.others + turns.dice) / turns.blows
