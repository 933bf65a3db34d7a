"""An evening that stores the records of doors, exploring and resting."""

import tempfile
from pathlib import Path

from hexboard.dice import Dice
from hexboard.engine import resting, scenes
from hexboard.systems import load_rules
from tests.dungeons import PARTY, Evening, figure


def _evening():
    with tempfile.TemporaryDirectory() as folder:
        evening = Evening(Path(folder), "gurps-ap", figure("Troll", "Foes", (15, 1)), ada=(10, 3))
    evening.fight.give("Ada", "injure", damage=3)
    evening.fight.give("Ada", "force", to=(11, 3))
    evening.fight.advance()
    evening.explore()
    evening.do(resting.first_aid, evening["Ada"].id, [evening["Ada"].id], Dice.parse("1d-3"))
    evening.do(resting.rest, 1)
    evening.do(resting.heal_all)
    evening.fight.give("Ada", "effect", effect="blessed")
    evening.do(scenes.start_fight, PARTY, [evening["Troll"].id], scenes.Surprise.ROLL, load_rules("ten-ap"))
    return evening.table


def fights():
    return {"scenes": _evening()}
