"""A cache changes how fast an answer comes, and never the answer."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from hexboard import Fight, engine
from hexboard.engine import Forecaster, edits, forecast, involved
from hexboard.systems import SYSTEMS
from tests.support import figure, named, table


def run(*arguments, caches):
    environment = os.environ | {"HEXBOARD_NO_CACHES": "" if caches else "1"}
    command, root = [sys.executable, *arguments], Path(__file__).parents[2]
    return subprocess.run(command, env=environment, cwd=root, capture_output=True, text=True, check=True).stdout


def test_seeded_fights_are_the_same_event_for_event_with_the_caches_off():
    cached, uncached = (run("-m", "tests.rules.uncached", caches=on) for on in (True, False))
    assert cached == uncached and len(cached.splitlines()) == len(SYSTEMS) + 1


@pytest.mark.parametrize("cache", ["by_identity", "by_value"])
def test_the_switch_turns_each_kind_of_cache_off(cache):
    program = f"from hexboard.basics.caches import *; make = {cache}(2)(lambda _: []); print(make(1) is make(1))"
    assert [run("-c", program, caches=on).strip() for on in (True, False)] == ["True", "False"]


@pytest.mark.parametrize("rules", SYSTEMS)
def test_a_forecast_follows_a_foe_put_in_its_way_and_is_kept_when_one_moves_far_off(rules):
    game = table(figure(at=(3, 9)), figure("Foe", (30, 9)), rules=rules, board={"columns": 40})
    Fight(game).give("A", "move", to=(3, 6))
    forecaster, me, foe = Forecaster(), named(game.encounter, "A").id, named(game.encounter, "Foe").id

    def after_placing_the_foe(*place):
        with game.gesture("Place") as draft:
            engine.edit(draft, edits.place(draft.encounter, foe, draft.encounter.board.layout.hex(*place)))
        kept = forecaster.of(game.encounter, [me])[me]
        assert kept == forecast(game.encounter, involved(game.encounter, me))[me]
        return kept

    clear = after_placing_the_foe(31, 9)
    assert after_placing_the_foe(32, 9) is clear
    assert after_placing_the_foe(3, 7).route != clear.route
