import os
import random

import pytest

from hexboard import Fight, engine, files
from hexboard.model import Draft
from hexboard.systems import system_of
from tests.rules.random_fights import random_table, take_a_turn

SEEDS = range(int(os.environ.get("HEXBOARD_SEEDS", "12")))


def fought(seed, dice, gestures=80, shuffle=None):
    game, rng = random_table(seed, dice, shuffle), random.Random(seed)
    for _ in range(gestures):
        take_a_turn(rng, game)
    return game


@pytest.mark.parametrize("dice", ["off", "auto", "typed"])
@pytest.mark.parametrize("seed", SEEDS)
def test_actions_and_waits_add_up_to_time_by_action_rate(seed, dice):
    encounter = fought(seed, dice).encounter
    system = system_of(encounter)
    assert encounter.now > 0
    for figure in encounter.figures.values():
        spans = [*encounter.timeline.tracks.get(figure.id, ()), *system.reporter.unbooked(encounter, figure)]
        entries = [each for each in encounter.timeline.entries if each.figure == figure.id]
        ordered = sum(entry.cost for entry in (*entries, *system.reporter.pending(encounter, figure)))
        idle = sum(span.cost for span in spans if span.plan is None)
        assert (
            sum(span.cost for span in spans) == ordered + idle == encounter.now * 4 * figure.sheet.scores["base_move"]
        )


@pytest.mark.parametrize("seed", SEEDS)
def test_undo_and_redo_pass_through_the_same_states(seed):
    game, rng = random_table(seed, "auto"), random.Random(seed)
    states = [game.encounter]
    for _ in range(100):
        take_a_turn(rng, game)
        states += [game.encounter] * (game.encounter is not states[-1])
    for state in reversed(states[:-1]):
        game.history.undo()
        assert game.encounter == state
    for state in states[1:]:
        game.history.redo()
        assert game.encounter == state


@pytest.mark.parametrize("seed", SEEDS[::4])
def test_saving_and_reopening_after_every_step_changes_nothing(seed, tmp_path):
    kept, reopened = random_table(seed, "typed"), random_table(seed, "typed")
    rngs, path = (random.Random(seed), random.Random(seed)), tmp_path / "fight.hexboard"
    asked = 0
    while not asked or len(kept.history.commits) < 50:
        take_a_turn(rngs[0], kept)
        take_a_turn(rngs[1], reopened)
        files.save(reopened, path)
        reopened = files.open_file(path).table
        assert reopened.encounter == kept.encounter
        asked += any(question.roll for question in kept.encounter.questions)


@pytest.mark.parametrize("seed", SEEDS)
def test_with_dice_off_the_roster_order_changes_no_result(seed):
    def result(shuffle):
        game = Fight(fought(seed, "off", shuffle=shuffle))
        return game.figures, {name: [each for each in game.actions if each.figure == name] for name in game.figures}

    assert result(1) == result(2) == result(None)


@pytest.mark.parametrize("seed", SEEDS[::3])
def test_a_past_instant_shows_what_stood_there(seed):
    game, rng = random_table(seed, "auto"), random.Random(seed)
    last_at = {}
    for _ in range(80):
        take_a_turn(rng, game)
        last_at[game.encounter.now] = game.encounter
    for time, state in list(last_at.items())[:-1]:
        # The orders given at an instant begin in it, once the clock is run.
        engine.advance(begun := Draft(state), time)
        assert game.history.at(time) == begun.encounter
