"""The log's lines, and the banner."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint

from hexboard import Fight
from hexboard.engine.log_entries import entries_of
from hexboard.model import RollKind
from hexboard.timeline import Ledger
from hexboard.ui.workflows import save
from tests.support import SWORD, fight, figure, order, table

THRAX = figure("Thrax", (6, 7), side="Heroes", weapons=[SWORD])
ORC = figure("Orc", (6, 6), facing="S", side="Foes", weapons=[SWORD], hp=30, dr=1, defence="best")


@pytest.fixture
def gm(sit_down):
    """Thrax's attack roll is being asked for."""
    gm = sit_down(table(THRAX, ORC, dice="typed", orders=[order("Thrax", "attack", target="Orc")]))
    gm.keys("Space")
    assert gm.document.question.kind is RollKind.ATTACK
    return gm


def lines(gm):
    return [each.working or (each.entry.title, each.entry.outcome) for each in gm.window.log.rows]


@pytest.mark.parametrize(
    ("rolls", "outcome", "told"),
    [
        ([15], "misses", "misses"),
        ([9, 5], "parried", "parried, no harm"),
        ([9, 16, 5], "6 injury", "6 injury"),  # 5, less DR 1, and half as much again for cutting
    ],
)
def test_a_blow_is_one_line_and_the_banner_waits_for_its_outcome(gm, rolls, outcome, told):
    for total in rolls[:-1]:
        gm.type_roll(total)
        assert gm.message is None and gm.window.log.rows[-1].entry.is_open
    gm.type_roll(rolls[-1])
    assert lines(gm) == [("Thrax › Orc", outcome)]
    assert gm.message == f"Thrax attacks Orc: {told}"


def test_a_click_unfolds_the_working_and_another_folds_it(gm):
    gm.type_roll(9)
    gm.type_roll(5)
    gm.press(gm.window.log.viewport(), QPoint(90, 8))
    working = " ".join(lines(gm)[1:])
    assert "rolled 9 against 12" in working and "Orc parries: rolled 5" in working
    gm.press(gm.window.log.viewport(), QPoint(90, 8))
    assert len(lines(gm)) == 1


def test_the_filter_is_kept_and_decides_what_is_exported(gm, sit_down, tmp_path, monkeypatch):
    gm.type_roll(15)
    log = gm.window.log
    monkeypatch.setattr(save, "ask_where", lambda *_: tmp_path / "log.txt")
    gm.press(log.filter_button)
    gm.pick("Wounds")
    assert lines(gm) == []
    gm.press(log.filter_button)
    gm.pick("Export")
    assert (tmp_path / "log.txt").read_text(encoding="utf-8") == ""
    gm.menu("File", "Export the log")
    text = (tmp_path / "log.txt").read_text(encoding="utf-8")
    assert "0.50\tThrax attacks Orc: misses\n\t  Thrax misses Orc: rolled 15 against 12: Sword 12\n" in text
    assert sit_down(table(THRAX)).window.log.filter_button.text() == "Wounds ▾"


def test_undo_takes_the_line_back(gm):
    gm.type_roll(15)
    gm.keys("Ctrl+Z")
    assert lines(gm) == []


def brawl(rules, seed):
    others = [{**THRAX, "name": "Mira", "at": (8, 7)}, {**ORC, "name": "Orc 2", "at": (8, 6), "hp": 8}]
    orders = [order(name, "engage") for name in ("Thrax", "Orc", "Mira", "Orc 2")]
    game = fight(THRAX, ORC, *others, rules=rules, dice="auto", seed=seed, orders=orders)
    game.advance(until=6)
    return game._table.encounter


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize("rules", ["gurps-ap", "gurps-turns", "gunplay", "ten-ap", "sagatafl"])
def test_every_attack_roll_has_one_line_which_holds_its_defence_and_damage(rules, seed):
    encounter = brawl(rules, seed)
    entries = entries_of(encounter)
    assert [line for each in entries for line in each.lines] == list(encounter.log)
    assert sum(each.is_blow for each in entries) >= 3
    for each in entries:
        kinds = [line.cause.kind for line in each.lines if line.question]
        if each.is_blow:
            assert kinds.count(RollKind.ATTACK) == 1
            assert each.outcome and "Orc" not in each.outcome and "on target" not in each.outcome
            assert each.harm <= (RollKind.DAMAGE in kinds or "critical" in str(each.lines))
        else:
            assert set(kinds) <= {RollKind.OTHER}


def test_a_log_saved_before_lines_had_causes_keeps_every_line():
    encounter = brawl("gurps-ap", 1)
    old = Ledger.of(replace(line, cause=None) for line in encounter.log)
    assert [each.sentence for each in entries_of(replace(encounter, log=old))] == [line.text for line in old]


@pytest.mark.parametrize("rules", ["gunplay", "sagatafl"])
def test_rolls_for_the_order_of_play_are_routine(rules):
    game = table(THRAX, ORC, rules=rules, dice="auto")
    Fight(game).advance(until=1)
    rolls = [each for each in entries_of(game.encounter) if each.lines[0].question is not None]
    assert len(rolls) >= 2 and all(each.is_routine for each in rolls)
