"""Two figures under a rule file that a test has written."""

import pytest

from hexboard.systems import SYSTEMS, system_of
from tests.rules.bout import Bout

every_system = pytest.mark.parametrize("system", SYSTEMS)
HITS = {"gurps-ap": 8, "gurps-turns": 8, "ten-ap": 12, "gunplay": 20, "sagatafl": 12}
MISSES = {"gurps-ap": 16, "gurps-turns": 16, "ten-ap": 2, "gunplay": 1, "sagatafl": 0}


def rules(folder, system, text):
    (path := folder / "house.toml").write_text(f'extends = "{system}"\n{text}', encoding="utf-8")
    return str(path)


def duel_in(folder, system, text, a=None, b=None, dice="auto", **keys):
    a = {"side": "Red", "hp": 200, "initiative": [20] * 9, "base_move": 6, "dex_mod": 2, **(a or {})}
    b = {"side": "Blue", "hp": 200, "initiative": [9] * 9, **(b or {})}
    return Bout(a=a, b=b, rules=rules(folder, system, text), dice=dice, **keys)


def play(bout, do, **keys):
    bout.fight.give("A", do, **keys)
    bout.fight.advance()
    return bout


def costs(bout, action):
    return [each.cost for each in bout.fight.actions if each.action == action and each.outcome == "done"]


def offers(bout):
    found = system_of(bout.encounter).advisor.offers(bout.encounter, bout.figure("A"))
    return {each.order.do: each for offer in found for each in offer.variants or (offer,)}
