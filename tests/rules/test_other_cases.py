"""Small scenarios under `cases/`, each of which turns on one rule of Ten Points, Gunplay or Sagatafl."""

import pytest
from click.testing import CliRunner

import hexboard
from hexboard.basics.errors import BadInput, Refusal
from hexboard.cli.fights import play
from hexboard.systems import load_rules, system_of
from tests.rules.test_gurps_cases import CASES, played
from tests.rules.turns import done, duel, refusal, report
from tests.support import log_text, order, times

PISTOL = {"name": "Pistol", "damage": "1d6", "range": 30, "weight": "light"}
TABLE = {"sequence": "table"}


def costs(game, who):
    return [(entry[0], int(entry[3])) for entry in times(game, who) if entry[0] != "end_turn"]


def details(bout):
    return "\n".join(f"{line.text} ({line.detail})" for line in bout.encounter.log)


@pytest.mark.parametrize(
    ("name", "who", "paid", "blows"),
    [
        ("failed-charge", "A", [("charge", 10)], 0),
        ("off-hand-twice", "A", [("attack", 6)], 2),
        ("akimbo-with-a-swing", "A", [("swing", 4), ("pistol_whip", 3)], 4),
        ("akimbo-reaction", "B", [("dash", 1), ("shoot", 2)], 2),
        ("reaction-before-first-turn", "B", [("dodge", 1), ("dodge", 2)], 2),
    ],
)
def test_what_is_paid_and_struck(name, who, paid, blows):
    game = played(name)
    assert (costs(game, who), log_text(game).count("attack reaches")) == (paid, blows)


@pytest.mark.parametrize(
    ("name", "told", "never"),
    [
        ("failed-charge", "A's charge falls short, and its turn ends", "misses"),
        ("late-stance", "A's stance ends", "stance −2"),
        ("arm-hit-lessened", "AC 12, arm hit −3", "arm hit −1"),
    ],
)
def test_the_log(name, told, never):
    log = log_text(played(name))
    assert told in log and never not in log


def test_a_stowed_weapon_cannot_be_swung():
    with pytest.raises(Refusal, match="the Axe is in the inventory"):
        played("stowed-axe")


def test_a_charge_goes_towards_its_target_with_a_melee_weapon():
    with pytest.raises(Refusal, match="ends in a melee attack"):
        hexboard.load(CASES / "charge-away.toml")
    assert "towards its target" in refusal(duel("ten-ap", order("A", "charge", target="B", to=(6, 12))))


@pytest.mark.parametrize(
    ("keys", "row"),
    [
        ({"b": {"at": (6, 25)}}, 16),
        ({"b": {"at": (6, 14)}, "others": [{"name": "C", "at": (6, 10)}]}, 9),
        ({"b": {"at": (6, 14)}, "others": [{"name": "C", "at": (6, 10), "hidden": True}]}, 9),
    ],
)
def test_a_failed_charge_goes_as_far_as_it_can_and_takes_the_turn(keys, row):
    bout = duel("ten-ap", order("A", "charge", target="B"), order("A", "magic"), **keys)
    assert (list(report(bout)["figures"]["A"]["at"]), done(bout)[-1]) == ([6, row], ("magic", 2, 2))


def test_the_second_blow_is_the_other_weapons():
    weapons = [{"name": "Maul", "pow": 14}, {"name": "Knife", "size": "small", "pow": 3, "off_hand": True}]
    both = order("A", "attack", target="B", weapon="Knife", off_hand=True)
    bout = duel("ten-ap", both, a={"weapons": weapons}, dice="typed").say(12)
    assert (bout.asked[2]["POW"], bout.say(2, 12).asked[2]["POW"]) == (3, 14)


def test_a_reaction_draws_on_reserves_only_when_it_is_told_to():
    shot, b = order("A", "shoot", target="B"), {"reserves": 2, "defence": "best"}
    for dodges, by, left in (([], 5, 2), ([order("B", "dodge", reaction_to="A", ap=7)], 7, 0)):
        bout = duel("gunplay", *dodges, shot, a={"weapons": [PISTOL]}, b=b, dice="typed", options=TABLE)
        assert (bout.asked[2]["dodge"], report(bout)["figures"]["B"]["reserves"]) == (-by, left)


def test_the_log_explains_advantage_a_failed_save_and_no_dodge():
    shots = [order("A", "shoot", target="B", variant="head"), order("A", "shoot", target="B")]
    dodge = order("B", "dodge", reaction_to="A", ap=5)
    bout = duel(
        "gunplay", dodge, *shots, a={"weapons": [PISTOL], "hidden": True}, b={"hp": 50}, dice="typed", options=TABLE
    )
    log = details(bout.say(20, 1, 1))
    assert "AC 12, advantage" in log and "B fails the save, and loses 1 AP in its next turn" in log
    assert "B cannot dodge: it has no points left" in log


def test_the_log_explains_a_boost_and_no_defence():
    bout = duel("ten-ap", order("A", "charge", target="B"), b={"at": (6, 14)}, dice="typed")
    assert "boosted by the charge" in details(bout.say(12, 9))
    for points, successes, why in ((4, 1, "that takes 6 AP, and it has 4"), (9, 4, "it has too few dice to match 4")):
        a, b = {"initiative": [12]}, {"initiative": [points], "weapons": []}
        bout = duel("sagatafl", order("A", "attack", target="B"), a=a, b=b, dice="typed")
        assert f"B cannot defend: {why}" in details(bout.say(successes))


def test_the_log_says_whose_margin_is_whose():
    blow, b = order("A", "attack", target="B"), {"defence": "best"}
    bout = duel("gurps-ap", blow, b=b, dice="typed", options={"contest_of_skill": True}).say(9)
    score = bout.asked[1]
    assert f"Margin: A 3, B {score - 6}" in details(bout.say(6))


def test_play_shows_rounds_and_not_the_times_within_them():
    shown = CliRunner().invoke(play, [str(CASES / "late-stance.toml")]).output
    assert ["A", "attack", "2", "5", "done"] in map(str.split, shown.splitlines()) and "/" not in shown


def test_a_sagatafl_actions_dice_and_damage_are_used_or_refused(tmp_path):
    path = tmp_path / "own.toml"
    for row, key in (("taunt = { ap = 2, damage = 1 }", "damage"), ("run = { dice = 1 }", "dice")):
        path.write_text(f'extends = "sagatafl"\n[actions]\n{row}')
        with pytest.raises(BadInput, match=f"{key}: only a strike"):
            load_rules(str(path))
    path.write_text('extends = "sagatafl"\n[actions]\ndodge = { dice = 2 }')
    a, b = {"initiative": [12]}, {"initiative": [9], "defence": "ask"}
    bout = duel(str(path), order("A", "attack", target="B"), a=a, b=b, dice="typed").say(1)
    assert bout.offered["dodge"][0] == "Dodge 5d12"


def test_a_sagatafl_turn_can_be_ended_by_banking():
    bout = duel("sagatafl", order("A", "other", ap=1), a={"bank_size": 2}, b={"initiative": [1]})
    offers = system_of(bout.encounter).advisor.offers(bout.encounter, bout.figure("A"))
    assert "Bank 2, end" in [offer.label for offer in offers]
    bout = duel("sagatafl", order("A", "bank", ap=2, end_turn=True), order("A", "punch"), a={"bank_size": 2})
    assert done(bout) == [("bank", 2, 1), ("punch", 6, 2)] and "A has 14 AP" in details(bout)


def test_with_conditions_a_grappled_figure_cannot_walk_away(tmp_path):
    assert costs(played("grappled-walks-away"), "B") == [("move", 1)]
    text = (CASES / "grappled-walks-away.toml").read_text().replace("options = {", "options = { conditions = true,")
    (tmp_path / "held.toml").write_text(text)
    game = hexboard.load(tmp_path / "held.toml")
    game.advance()
    assert costs(game, "B") == [("move", 0)] and "B cannot move: grappled" in log_text(game)


def test_with_conditions_shock_stops_reactions_and_exhaustion_tells():
    shots = [order("A", "shoot", target="B", variant=part) for part in ("torso", "torso", "legs")]
    a, b = {"weapons": [PISTOL], "exhaustion": 1}, {"hp": 50, "defence": "ask"}
    bout = duel("gunplay", *shots, a=a, b=b, dice="typed", options={**TABLE, "conditions": True})
    assert bout.say("none").asked[2] == {"exhausted": -1}
    assert bout.say(19, 1, "none", 1).asked[0] == "A attacks B"  # with no Dodge offered
    assert bout.say(1).asked[2] == {"legs": -3, "exhausted": -3}
    assert "B cannot dodge: shocked" in details(bout)
