"""When a player is asked for a defence, and what the card and the board then show."""

import pytest

from hexboard.model import RollKind
from tests.support import SWORD, log_text, table
from tests.window.test_rolls import ORC, THRAX, TYPED, listed, run_to_a_question
from tests.window.test_secrets import open_players
from tests.window.test_the_table import strip

SKILLED = {**THRAX, "weapons": [{**SWORD, "skill": 18}], "shield": 14}
DEADLY = {**ORC, "weapons": [{**SWORD, "skill": 16}]}
BOW = {"name": "Bow", "skill": 12, "damage": "1d imp", "range": 100, "accuracy": 2}


def attacked(sit_down, hero, rules="gurps-ap", first=("H",), foe_speed=4, **keys):
    """Thrax is the quicker, and is given the keys `first`. Then the Orc attacks him."""
    gm = sit_down(table(hero, {**DEADLY, "base_move": foe_speed}, rules=rules, seed=1, **TYPED, **keys))
    if rules == "gurps-turns":
        gm.keys("Space")
    gm.keys(*first)
    gm.drag("Orc", "Thrax")
    run_to_a_question(gm)
    return gm


def why_asked(gm):
    assert gm.document.question.roll is None
    return gm.window.strip.detail.text().split(" · ")[-1]


@pytest.mark.parametrize(("rules", "first"), [("gurps-ap", "H"), ("gurps-turns", "Space")])
def test_a_plainly_best_defence_is_taken_unasked(sit_down, rules, first):
    gm = attacked(sit_down, SKILLED, rules, [first])
    assert gm.document.question.kind is RollKind.DEFENCE and strip(gm)[0].startswith("Thrax: roll Parry")


@pytest.mark.parametrize(("rules", "first"), [("gurps-ap", "H"), ("gurps-turns", "Space")])
def test_a_much_safer_retreat_is_asked_about(sit_down, rules, first):
    gm = attacked(sit_down, {**THRAX, "weapons": [BOW]}, rules, [first])
    assert why_asked(gm) == "a retreat is much safer"


def test_a_defence_that_would_cost_the_first_blow_is_asked_about(sit_down):
    """His blow is due at 1/2 s and the Orc's at 10/19. A parry takes 1/5 s."""
    gm = attacked(sit_down, SKILLED, first=("A", "Return"), foe_speed=4.75)
    assert why_asked(gm) == "Parry 14: it gives up the first blow"
    gm.keys("0")
    assert strip(gm)[0] == "Thrax: roll Sword 18"


def test_a_foe_that_breaks_off_to_parry_leaves_the_first_blow_safe(sit_down):
    gm = sit_down(table(SKILLED, {**DEADLY, "base_move": 4.75, "defence": "best"}, seed=1, **TYPED))
    gm.keys("A", "Return")
    gm.drag("Orc", "Thrax")
    run_to_a_question(gm)
    assert strip(gm)[0] == "Thrax: roll Sword 18"


def test_a_blow_that_lands_first_anyway_is_no_reason_to_ask(sit_down):
    gm = attacked(sit_down, SKILLED, first=("A", "Return"), foe_speed=3)
    assert strip(gm)[0] == "Thrax: roll Sword 18"


@pytest.mark.parametrize("rules", ["gurps-ap", "gurps-turns"])
def test_a_defence_that_would_spoil_an_aim_is_asked_about(sit_down, rules):
    gm = sit_down(table({**THRAX, "weapons": [BOW]}, {**DEADLY, "base_move": 2}, rules=rules, seed=1, **TYPED))
    gm.fight.give("Thrax", "aim", target="Orc")
    gm.drag("Orc", "Thrax")
    run_to_a_question(gm)
    assert why_asked(gm).endswith("it gives up its aim")


@pytest.mark.parametrize(("rules", "first"), [("gurps-ap", "H"), ("gurps-turns", "Space")])
def test_every_option_leaves_the_answers_in_one_row_and_keeps_a_key(sit_down, rules, first):
    acrobat = {**SKILLED, "skills": {"Acrobatics": 12}, "defence": "ask"}
    gm = attacked(sit_down, acrobat, rules, [first], options={"advanced": True})
    answers = gm.window.strip.buttons
    assert [each.text().split()[:2] for each in answers if "retreat" not in each.text()] == [
        ["1", "Parry"],
        ["2", "Block"],
        ["3", "Dodge"],
        ["0", "None"],
        ["More", "▾"],
    ]
    assert len(answers) == 6 and len({each.mapTo(gm.window, each.rect().center()).y() for each in answers}) == 1
    gm.press(answers[-1])
    (feverish,) = (each.text() for each in answers[-1].menu().actions() if "feverish" in each.text())
    gm.pick(feverish)
    run_to_a_question(gm)
    by_menu = strip(gm)[0], log_text(gm.fight)
    assert "feverish +2" in gm.window.strip.rolls.working.text()
    while gm.document.question is None or gm.document.question.roll:
        gm.keys("Ctrl+Z")
    gm.keys(feverish[0])
    run_to_a_question(gm)
    assert (strip(gm)[0], log_text(gm.fight)) == by_menu


def test_both_boards_point_out_the_blow_and_the_roll(sit_down):
    gm = attacked(sit_down, SKILLED)
    thrax, orc = gm.figure("Thrax").id, gm.figure("Orc").id
    scenes = gm.view.board_scene, open_players(gm).board.board_scene
    for scene in scenes:
        assert (scene.tags[thrax].look.call, scene.tags[orc].look.call) == ("Parry 14", "")
        between = (scene.tokens[thrax].pos() + scene.tokens[orc].pos()) / 2
        assert scene.arrow.isVisible() and abs(scene.arrow.rect().center().y() - between.y()) < 5
    gm.keys("Ctrl+Z")
    assert not any(scene.arrow.isVisible() or scene.tags[thrax].look.call for scene in scenes)


def test_the_players_get_no_arrow_from_a_hidden_attacker(sit_down):
    gm = attacked(sit_down, SKILLED)
    players = open_players(gm).board.board_scene
    gm.click("Orc")
    gm.keys("Ctrl+Shift+H")
    assert gm.figure("Orc").hidden and gm.view.board_scene.arrow.isVisible() and not players.arrow.isVisible()


def test_the_roll_leaves_room_for_the_attack_card(sit_down):
    gm = sit_down(table(THRAX, {**ORC, "defence": "best"}, dice="typed"))
    gm.click("Orc")
    gm.keys("H")
    gm.drag("Thrax", "Orc")
    card, roll = gm.window.attack_card, gm.window.strip
    assert card.isVisible() and roll.entry.isVisible() and not card.geometry().intersects(roll.geometry())
    gm.keys("Return")
    assert not card.isVisible() and listed(gm) == ["Orc: Parry 11 against Thrax"]
