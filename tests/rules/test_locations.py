"""Hit locations and armour by location. Every case is worked out by hand, and holds under both GURPS systems."""

import pytest

from hexboard import BadInput, Refusal
from hexboard.api.contents import inspect_report
from hexboard.systems.gurps.combat.armour import Protection
from tests.rules.bout import Bout
from tests.support import fight, figure, log_text, order, table


@pytest.fixture(params=["gurps-ap", "gurps-turns"])
def strike(request):
    def strike(location, damage="2d cut", skill=20, **victim):
        a = {"weapons": [{"name": "Blade", "skill": skill, "damage": damage}], "base_move": 6}
        return Bout(order("A", "attack", target="B", location=location), a=a, b=victim, rules=request.param)

    return strike


@pytest.mark.parametrize(
    ("location", "kind", "damage", "victim", "injury", "conditions", "knockdown"),
    [
        ("neck", "cut", 9, {"dr": 2, "hp": 12}, 14, {"shock −4", "reeling"}, 10),
        ("skull", "cr", 5, {}, 12, {"shock −4", "reeling"}, 0),
        ("skull", "pi", 3, {}, 4, {"shock −4"}, 10),
        ("skull", "tox", 3, {}, 3, {"shock −3"}, 10),
        ("skull", "cr", 9, {"dr": 1, "armour": {"skull": 6}}, 4, {"shock −4"}, 10),
        ("vitals", "imp", 6, {"armour": {"torso": 3}, "hp": 12}, 9, {"shock −4", "reeling"}, 5),
        ("eye", "imp", 2, {"dr": 5}, 8, {"shock −4", "reeling", "crippled eye"}, 0),
        (
            "left arm",
            "cut",
            9,
            {"dr": 4, "armour": {"arms": 1}, "hp": 11},
            6,
            {"shock −4", "crippled left arm", "lost left arm"},
            10,
        ),
        ("leg", "imp", 7, {"dr": 2}, 5, {"shock −4"}, None),
        ("hand", "cr", 6, {"hp": 12}, 5, {"shock −4", "crippled right hand", "dropped Sword"}, 10),
        ("groin", "cr", 3, {}, 3, {"shock −6"}, None),
        ("torso", "cr", 11, {"dr": "12*"}, 2, {"shock −2"}, None),
        ("torso", "cr", 5, {"dr": "4/2*"}, 3, {"shock −3"}, None),
        ("torso", "cut", 4, {"dr": "4/2*"}, 0, set(), None),
    ],
)
def test_a_wound_by_its_location(strike, location, kind, damage, victim, injury, conditions, knockdown):
    bout = strike(location, f"2d {kind}", **victim)
    bout.until = bout.encounter.now
    bout.say(8, damage)
    assert (bout.figure("B").injury, set(bout.fight.figures["B"].conditions)) == (injury, conditions)
    assert (bout.question and bout.asked[:2]) == (
        None if knockdown is None else ("B: roll HT or fall stunned", knockdown)
    )


@pytest.mark.parametrize(("rolled", "line"), [(9, "9 injury to the neck"), (10, "6 injury ("), (11, "A misses B")])
def test_a_miss_by_one_at_the_neck_hits_the_torso(strike, rolled, line):
    bout = strike("NECK", "2d cr", skill=14)
    assert bout.asked[1:] == (9, {"neck": -5})
    bout.say(rolled, *[6] * (rolled < 11))
    assert line in log_text(bout.fight)


def test_a_miss_by_one_at_a_limb_is_a_miss_and_a_shield_covers_the_left(strike):
    assert strike("arm", skill=14).say(13).question is None
    assert [strike(part, shield=12).asked[1] for part in ("right arm", "left arm", "left hand")] == [18, 16, 12]


@pytest.mark.parametrize(
    ("facing", "rolls", "location"),
    [
        ("S", [12], "left arm"),
        ("S", [5], "face"),
        ("N", [5], "skull"),
        ("S", [16, 2], "right foot"),
        ("S", [15, 4], "left hand"),
    ],
)
def test_a_random_location(strike, facing, rolls, location):
    assert f"injury to the {location}" in log_text(strike("random", facing=facing).say(8, *rolls, 3).fight)


def test_a_crippled_leg_fells_it_for_good_and_a_crippled_arm_cannot_parry(strike):
    lame = strike("left leg").say(8, 12, 5)
    assert lame.fight.figures["B"].posture == "lying"
    with pytest.raises(Refusal, match="B cannot stand on a crippled left leg"):
        lame.fight.give("B", "posture", posture="standing")
    maimed = strike("right arm", hp=30, damage="4d cut", defence="ask")
    maimed.say(*(["none", 8] if maimed.question.roll is None else [8, "none"]), 12, 5)
    maimed.fight.give("A", "attack", target="B")
    maimed.run()
    assert {key.split("+")[0].split()[0] for key in (maimed.say(8) if maimed.question.roll else maimed).offered} == {
        "dodge",
        "none",
    }


def test_what_cannot_be_aimed_for_is_refused(strike):
    with pytest.raises(Refusal, match=r"not with cut: .* can aim for the vitals"):
        strike("vitals")
    with pytest.raises(Refusal, match="unknown location 'nek'; did you mean 'neck'"):
        strike("nek")


def test_close_and_attack_keeps_its_location(strike):
    bout = strike("torso").say(17)
    bout.fight.give("A", "engage", target="B", location="face")
    bout.run()
    assert bout.asked[2] == {"face": -5}


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"armour": {"scull": 1}}, "armour: unknown location 'scull'; did you mean 'skull'"),
        ({"armour": {"arm": 1, "Arms": 2}}, "'Arms' is given twice"),
        ({"armour": {"neck": "4/x"}}, "neck: '4/x' is not a DR such as"),
        ({"dr": -1}, "dr: -1 is outside the limits"),
    ],
)
def test_bad_armour_is_named(keys, cause):
    with pytest.raises(BadInput, match=cause):
        fight(figure(**keys))


@pytest.mark.parametrize("written", ["4", "4*", "4/2", "12/5*"])
def test_dr_prints_back(written):
    assert str(Protection.parse(written)) == written


def test_inspect_gives_the_torso_s_plain_figure_and_every_location():
    (found,) = inspect_report(table(figure(dr="4/2*", armour="Arms 1; left hand 3")).encounter)["figures"]
    assert found["dr"] == 4
    assert [found["armour"][part] for part in ("vitals", "arm", "left hand", "eye")] == ["4/2*", "1", "3", "0"]
