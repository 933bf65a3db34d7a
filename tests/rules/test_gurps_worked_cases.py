"""Worked cases of GURPS combat. The figures are worked out from the tables, and not by the board."""

import json

import pytest

import hexboard
from hexboard.cli import main
from tests.rules.bout import Bout
from tests.rules.duel import (
    ADVANCED,
    AP,
    ATTACK_ROLL,
    BALANCE_ROLL,
    DEFENCE_ROLL,
    KNOCKDOWN_ROLL,
    TURNS,
    act,
    arms,
    both,
    duel,
    injuries,
    lines,
    pair,
    reacting,
    scores,
    setting,
)
from tests.support import figure, order, scenario

HIGH_PAIN = {"traits": ["High Pain Threshold"]}


def body(kind):
    return {"dr": 4, "st": 20, "traits": [f"Injury Tolerance ({kind})"]}


def wounded(rules, damage, location, victim):
    """The fight, and B's conditions as the blow leaves them. Its HT is 30, so that it stays up."""
    game = duel(rules, arms(damage, 21), {"ht": 30, **victim}, options=ADVANCED)
    act(game, location=location, rolls=[10])
    return game, game.figures["B"].conditions


@both
@pytest.mark.parametrize(
    ("damage", "location", "victim", "injury", "shock", "knockdown", "crippled"),
    [
        ("9 cut", "neck", {"dr": 2, "st": 12}, 14, 4, 0, None),
        ("5 cr", "skull", {}, 12, 4, -10, None),
        ("3 pi", "skull", {}, 4, 4, 0, None),
        ("6 imp", "vitals", {"dr": 3, "st": 12, **HIGH_PAIN}, 9, 0, -2, None),
        ("2 imp", "eye", {}, 8, 4, -10, "eye"),
        ("9 cut", "arm", {"dr": 1, "st": 11}, 6, 4, 0, "right arm"),
        ("7 imp", "leg", {"dr": 2}, 5, 4, None, None),
        ("6 cr", "hand", {"st": 12}, 5, 4, 0, "right hand"),
        ("13(3) pi", "torso", {"dr": 11}, 10, 4, 0, None),
        ("13(3) pi", "torso", {"dr": 11, "traits": ["Hardened 1"]}, 8, 4, 0, None),
        ("14 pi", "torso", body("Unliving"), 3, 1, None, None),
        ("14 pi", "torso", body("Homogenous"), 2, 1, None, None),
        ("14 pi", "torso", body("Diffuse"), 1, 0, None, None),
    ],
)
def test_a_wound(rules, damage, location, victim, injury, shock, knockdown, crippled):
    game, conditions = wounded(rules, damage, location, victim)
    assert injuries(game) == [injury]
    assert [each for each in conditions if "shock" in each] == ([f"shock −{shock}"] if shock else [])
    assert scores(game, KNOCKDOWN_ROLL) == ([] if knockdown is None else [30 + knockdown])
    assert [each for each in conditions if "crippled" in each] == ([f"crippled {crippled}"] if crippled else [])
    assert not lines(game, "knocked back")


@both
@pytest.mark.parametrize(("rolled", "taken"), [(9, [8]), (10, [6]), (11, [])])
def test_a_miss_by_one_at_the_neck(rules, rolled, taken):
    assert injuries(act(duel(rules, arms("4 cut")), location="neck", rolls=[rolled])) == taken


@both
@pytest.mark.parametrize(
    ("facing", "totals", "place"), [("S", [12], "left arm"), ("N", [5], "skull"), ("S", [16, 2], "right foot")]
)
def test_a_random_location(rules, facing, totals, place):
    a = {**arms("3 cr"), "base_move": 6}
    bout = Bout(order("A", "attack", target="B", location="random"), a=a, b={"facing": facing}, rules=rules)
    assert lines(bout.say(10, *totals).fight, f"injury to the {place}$")


@both
@pytest.mark.parametrize(("damage", "dr", "injury", "yards"), [("11 cr", "12*", 2, 1), ("17 cr", "4/2*", 15, 2)])
def test_blunt_trauma_and_knockback(rules, damage, dr, injury, yards):
    game, conditions = wounded(rules, damage, "torso", {"dr": dr})
    assert (injuries(game), game.figures["B"].at) == ([injury], (6, 34 - yards))
    assert scores(game, BALANCE_ROLL) == [11 - yards] and f"shock −{min(4, injury)}" in conditions


@both
def test_the_most_deceptive_attack(rules):
    game = duel(rules, arms("1d imp", 17), arms(parry=11))
    odds = game.odds("A", "attack", target="B", location="vitals", deceptive=2)
    assert (odds.score, odds.defence) == (10, 11 if rules == AP else 9)  # the clock adds 2 for seeing it begin
    with pytest.raises(hexboard.Refusal, match="skill would be 8: a Deceptive Attack must leave 10"):
        game.give("A", "attack", target="B", location="vitals", deceptive=3)


@both
@pytest.mark.parametrize(
    ("traits", "keys", "expected", "fatigue"),
    [
        ([], {"rapid_strike": True}, [10, 10], 0),
        (["Weapon Master"], {"rapid_strike": True}, [13, 13], 0),
        ([], {"rapid_strike": True, "flurry": True}, [13, 13], 2),
        ([], {"dual_weapon": True, "modifier": -1}, [11, 7], 0),
        (["Ambidexterity"], {"dual_weapon": True, "modifier": -1}, [11, 11], 0),
    ],
)
def test_two_blows(rules, traits, keys, expected, fatigue):
    game = act(duel(rules, {**arms(skill=16), "traits": traits}), rolls=[14], **keys)
    assert (scores(game, ATTACK_ROLL), game.figures["A"].fatigue) == (expected, fatigue)


@pytest.mark.parametrize(
    ("rules", "parry", "traits", "expected"),
    [
        (TURNS, 12, [], [12, 8, 4]),
        (TURNS, "12F", [], [12, 10, 8]),
        (TURNS, "12F", ["Trained by a Master"], [12, 11, 10]),
        (AP, 12, [], [14, 14, 14]),
    ],
)
def test_further_parries(rules, parry, traits, expected):
    b = {**arms(parry=parry), "traits": traits, "dodge": 1, "defence": "best"}
    game = act(duel(rules, {**arms(), "traits": ["Extra Attack 2"]}, b), rolls=[10, 4])
    assert scores(game, DEFENCE_ROLL) == expected


@both
@pytest.mark.parametrize(("facing", "dodge"), [("NW", 12), ("NE", 10)])
def test_an_acrobatic_feverish_dodge_from_the_side(rules, facing, dodge):
    game = duel(rules, b={"facing": facing, "db": 2, "shield": 12, "skills": {"Acrobatics": 30}})
    game.give("A", "attack", target="B", rolls={"attack": 10, "defence": 5})
    game.give("B", "dodge", acrobatic=True, feverish=True, **reacting(rules))
    game.advance()
    assert lines(game, "tumbles well") and game.figures["B"].fatigue == 1
    assert scores(game, DEFENCE_ROLL) == [dodge - 2 if rules == AP else dodge]  # the clock's half-hex shift


@both
def test_breaking_free(rules):
    game = act(duel(rules, {"st": 11}, {"st": 13}), "grapple", rolls=[9])
    assert "grappled" in game.figures["B"].conditions
    act(game, "break_free", "B", rolls=[8, 12])
    assert scores(game, "break") == [13, 16] and game.figures["B"].conditions == game.figures["A"].conditions == ()


@both
def test_a_slam(rules):
    """On the clock, the run goes on while the slam is paid."""
    a = {"st": 15, "base_move": 6, "at": (6, 11), **({"enhanced_move": 1} if rules == AP else {})}
    move = order("A", "move", to=(6, 6))
    slam = order("A", "slam", target="B")
    orders = [move, slam] if rules == AP else [{**slam, "to": (6, 6)}]
    bout = Bout(*orders, a=a, rules=rules).say(9)
    assert str(bout.question.roll.dice) == "1d-1"
    assert str(bout.say(4).question.roll.dice) == "1d-2"
    game = bout.say(2).fight
    assert (injuries(game), injuries(game, "A"), game.figures["B"].posture) == ([4], [2], "lying")
    assert bout.question is None


@both
def test_a_shove(rules):
    game = act(duel(rules, {"st": 13}, {"st": 12}), "shove", rolls=[9, None, 5])
    assert (game.figures["B"].at, game.figures["B"].hp, scores(game, BALANCE_ROLL)) == ((6, 33), 12, [10])


@both
def test_evading_from_the_side(rules):
    game = act(duel(rules, {"dx": 13}, {"dx": 11, "facing": "NE"}), "evade", rolls=[9, 11])
    assert (scores(game, "past"), game.figures["A"].at) == ([10, 11], (6, 33))


@both
def test_a_burst_that_is_partly_dodged(rules):
    game = duel(rules, arms("3 pi", range=500, rof=10, recoil=2), {"dodge": 9, "defence": "best"}, yards=15)
    act(game, shots=10, rolls=[6, 8])
    assert (scores(game, ATTACK_ROLL), scores(game, DEFENCE_ROLL), injuries(game)) == ([11], [9], [3])
    assert lines(game, "3 of 10") and lines(game, "dodges 2 of 3")


@both
def test_a_shotgun(rules):
    game = act(duel(rules, arms("1 pi", 12, range="50/125", rof="2x9"), yards=20), shots=2, rolls=[7])
    assert (scores(game, ATTACK_ROLL), injuries(game)) == ([10], [1] * 4)


@both
def test_a_grenade_scatters(rules):
    a = {**arms("1d cr ex", 10, range=30, thrown=True), "at": (3, 12), "base_move": 6}
    bout = Bout(order("A", "attack", at_hex=(3, 5)), a=a, b={"at": (11, 1)}, rules=rules)
    assert bout.asked[1] == 11
    assert lines(bout.say(16, 3).fight, "comes down at 0707")  # 4 yards south-east


@both
def test_a_blast_and_its_fragments(rules):
    game = duel(rules, arms("4d cr ex [2d]", 20, range=40), {"st": 100}, yards=17)
    act(game, at_hex=(6, 21), rolls=[8, None, 17])
    assert injuries(game)[0] == 1 and scores(game, "3 fragments hit B") == [14]
    assert len(lines(game, "^B (takes|is unhurt)")) == 4


@both
@pytest.mark.parametrize(("yards", "blast", "fragments"), [(8, True, True), (9, False, True), (11, False, False)])
def test_how_far_a_blast_reaches(rules, yards, blast, fragments):
    game = duel(rules, arms("4d cr ex [2d]", 22, range=40), yards=15 + yards)
    act(game, at_hex=(6, 20), rolls=[16, None, 24])
    assert (injuries(game), bool(lines(game, "No fragment hits B"))) == ([1] * blast, fragments)


@both
def test_a_scenario_plays_a_worked_case(rules, tmp_path, capsys):
    blow = order("A", "attack", target="B", location="left arm", rolls={"attack": 9, "damage": 9})
    path = tmp_path / "case.toml"
    path.write_text(scenario(*pair(arms(), {"dr": 1, "st": 11, "ht": 20}), orders=[blow], **setting(rules)))
    with pytest.raises(SystemExit, match=r"^0$"):
        main(["play", str(path), "--json"])
    victim = json.loads(capsys.readouterr().out)["figures"]["B"]
    game = hexboard.load(path)
    game.advance()
    assert victim["hp"] == game.figures["B"].hp == 5 and "crippled left arm" in victim["conditions"]


@pytest.mark.parametrize(
    "location", ["torso", "vitals", "skull", "face", "eye", "neck", "groin", "arm", "hand", "leg", "foot"]
)
def test_both_systems_give_the_same_wound_for_the_same_rolls(location):
    victims = {}, {"dr": "4/2*"}, {"armour": {"skull": 3, "arms": 2}}, body("Unliving"), body("Homogenous")
    bystander = figure("C", (1, 1))
    for damage, victim in zip(("2d imp", "2d pi+", "2d(2) pi", "2d pi++", "2d imp"), victims, strict=True):
        games = [duel(rules, arms(damage, 21), {**victim, "ht": 30}, others=[bystander]) for rules in (AP, TURNS)]
        one, other = (act(game, location=location, rolls=[10, None, 9]) for game in games)
        assert injuries(one) == injuries(other) != []
        assert scores(one, KNOCKDOWN_ROLL) == scores(other, KNOCKDOWN_ROLL)
        assert lines(one, "takes")[0].detail == lines(other, "takes")[0].detail
