"""Paired dice, and the rule for stopping, which is tried on coins."""

import random
from functools import cache

import pytest

from hexboard.dice import Dice
from hexboard.model import Draft, Question, Task
from hexboard.model.questions import RollKind
from hexboard.playtest.paired_dice import PairedDraft
from hexboard.playtest.statistics import Sum
from tests.playtest.fights import A, B
from tests.support import table

TRIALS = 1000
LEAST_COVERAGE = 0.93  # 95%, less three standard errors of so many trials


def test_one_more_roll_shifts_no_other_figure_or_kind():
    start = table(A, B).encounter
    first, second = start.figures

    def attacks(*between):
        draft, found = PairedDraft(start), []
        for _ in range(6):
            found.append(draft.roll(Dice(3), Question(1, first, "", Task(), kind=RollKind.ATTACK)))
            for figure, kind in between:
                draft.roll(Dice(3), Question(1, figure, "", Task(), kind=kind))
        return found

    assert attacks() == attacks((second, RollKind.ATTACK), (first, RollKind.DEFENCE), (first, RollKind.OTHER))
    assert len(set(attacks())) > 3


def test_a_fight_on_the_board_keeps_the_dice_of_the_release():
    draft = Draft(table(A, B, seed=7).encounter)
    assert [draft.roll(Dice(3)) for _ in range(2)] == [(6, 2, 5), (4, 2, 2)]


@cache
def share_is_known(heads, runs):
    return Sum(heads).widest_share(runs) <= 0.1


@cache
def shift_is_known(unlike, runs):
    return Sum(0, unlike).widest_shift(runs) <= 0.1


@pytest.mark.parametrize("chance", [0.02, 0.1, 0.2, 0.35, 0.5])
def test_a_share_that_is_stopped_when_narrow_is_still_covered(chance):
    coin, covered = random.Random(1), 0
    for _ in range(TRIALS):
        heads = runs = 0
        while not (runs and share_is_known(heads, runs)):
            heads, runs = heads + (coin.random() < chance) + (coin.random() < chance), runs + 2
        _, low, high = Sum(heads).share(runs)
        assert high - low <= 0.2
        covered += low <= chance <= high
    assert covered / TRIALS >= LEAST_COVERAGE


@pytest.mark.parametrize(("up", "down"), [(0.02, 0.02), (0.1, 0), (0.15, 0.05), (0.2, 0.2)])
def test_a_difference_that_is_stopped_when_narrow_is_still_covered(up, down):
    coin, covered = random.Random(1), 0
    for _ in range(TRIALS):
        total = unlike = runs = 0
        while runs % 2 or not (runs and shift_is_known(unlike, runs)):
            toss = coin.random()
            change = 1 if toss < up else -1 if toss < up + down else 0
            total, unlike, runs = total + change, unlike + abs(change), runs + 1
        _, low, high = Sum(total, unlike).shift(runs)
        assert high - low <= 0.2
        covered += low <= up - down <= high
    assert covered / TRIALS >= LEAST_COVERAGE


def test_a_batch_ends_once_it_is_as_narrow_as_asked(report, command):
    found = report("--within", "25", "--runs", "500")
    wins = found["estimates"]["wins"]["Blue"]
    assert found["runs"] <= 16 and wins["high"] - wins["low"] <= 0.5
    assert "it ended before the wins were within 1 points" in command("--within", "±1%", "--runs", "2")[2]
