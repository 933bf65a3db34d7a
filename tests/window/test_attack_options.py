"""The rest of GURPS combat, reached with real mouse and key events under both systems."""

import re

import pytest
from PySide6.QtWidgets import QPushButton

from tests.support import SWORD, figure, table
from tests.window.test_attack_card import card, chosen, pick

AXE = {"name": "Axe", "skill": 18, "damage": "1d+2 cut"}
KNIFE = {"name": "Knife", "skill": 14, "damage": "1d imp", "off_hand": True}
GRENADE = {"name": "Grenade", "skill": 13, "damage": "2d cr ex [1d]", "range": "25/35", "thrown": True, "shots": 1}
BREATH = {"name": "Breath", "skill": 13, "damage": "2d burn", "range": 8, "cone": 4}
# For what the two systems show through the same code.
in_one_system = pytest.mark.parametrize("face_off", ["gurps-turns"], indirect=True)


@pytest.fixture(params=["gurps-ap", "gurps-turns"])
def face_off(request, sit_down):
    """A is up, and the others wait. C, a friend of A's, stands by B. All dice are typed."""

    def set_up(*weapons, hexes_apart=1, **foe):
        game = table(
            figure("A", (6, 4 + hexes_apart), side="Heroes", facing="N", base_move=6, weapons=weapons),
            figure("B", (6, 4), side="Foes", facing="S", **{"defence": "best", "weapons": [SWORD], **foe}),
            figure("C", (7, 5), side="Heroes", base_move=4),
            rules=request.param,
            dice="typed",
            options={"advanced": True},
        )
        gm = sit_down(game)
        if gm.document.declared.timing.simultaneous:
            for name in "BC":
                gm.fight.give(name, do="wait", ap=200)
        gm.document.select([gm.figure("A").id])
        return gm

    return set_up


def more(gm, text):
    gm.press(next(each for each in gm.window.figure_panel.findChildren(QPushButton) if each.text().startswith("More")))
    gm.pick(text)


def roll(gm, *totals):
    for total in totals:
        gm.type_roll(total)


def log(gm):
    return "\n".join(line.text for line in gm.encounter.log)


def test_each_option_is_one_key_and_gives_the_roll_that_the_card_showed(face_off):
    gm = face_off(AXE, KNIFE)
    gm.drag("A", "B")
    needs = {"Telegraphic": 22, "Rapid Strike": 12, "Dual-weapon": 14, "Mighty Blows": 18, "Disarm": 12, "Slam": 10}
    for label, score in needs.items():
        key = pick(gm, label).pick.key
        gm.keys(key)
        assert (label in chosen(gm), gm.document.question.roll.target) == (True, score)
        assert f"Roll {score} " in card(gm).face.summary.text
        gm.keys(key)


@in_one_system
def test_one_key_goes_through_the_kinds_of_all_out_attack_and_says_what_is_next(face_off):
    gm = face_off(AXE)
    gm.drag("A", "B")
    gm.keys("Z")
    assert (pick(gm, "All-out").pick.variant.hint, gm.document.question.roll.target) == (
        "more skill; again: damage",
        22,
    )
    gm.keys("Z", "Z")
    assert "in 2 blows" in card(gm).face.summary.text
    gm.keys("G")
    labels = [each.pick.variant.label for each in card(gm).face.buttons]
    assert ("One hand" in labels, "Vitals" in labels) == (True, False)


@in_one_system
def test_a_forbidden_pick_says_why_and_changes_nothing(face_off):
    gm = face_off(AXE)
    gm.drag("A", "B")
    before = gm.encounter
    assert pick(gm, "Vitals").pick.odds is None
    gm.keys("V")
    assert (gm.encounter is before, card(gm).face.why_not.isVisible()) == (True, True)
    assert "cut" in card(gm).face.why_not.text()
    keys = [each.pick.key for each in card(gm).face.buttons]
    assert "X" not in keys and len(set(keys)) == len(keys)


@in_one_system
def test_a_cone_shows_who_is_caught_and_the_card_covers_none_of_them(face_off):
    gm = face_off(BREATH, hexes_apart=5)
    gm.drag("A", "B")
    assert "Catches C (own side), B" in card(gm).face.summary.text
    for name in "ABC":
        assert not card(gm).rect().contains(card(gm).mapFrom(gm.window, gm.spot(name)))


@in_one_system
def test_a_grenade_is_thrown_at_a_hex_under_its_template(face_off):
    gm = face_off(GRENADE, hexes_apart=7)
    more(gm, "Attack a hex")
    gm.hover((5, 4))
    assert "Catches C (own side), B" in gm.callout
    gm.click((5, 4))
    assert gm.document.question.roll.target == 13 + 4 - 4


def test_a_foe_is_disarmed_and_its_sword_picked_up(face_off):
    gm = face_off(AXE)
    gm.drag("A", "B")
    gm.keys(pick(gm, "Disarm").pick.key)
    roll(gm, 8, 16, 7, 16)
    assert "B drops the Sword" in log(gm)
    if not gm.document.declared.timing.simultaneous:
        gm.keys("Space", "Space")
    more(gm, "Pick up the Sword")
    assert gm.figure("A").in_hand == "Sword", log(gm)


def test_a_takedown_leads_to_a_pin(face_off):
    gm = face_off(AXE)
    gm.drag("A", "B")
    gm.keys("G")
    roll(gm, 8, 16)
    for label in ("Takedown", "Pin"):
        if not gm.document.declared.timing.simultaneous:
            gm.keys("Space", "Space")
        gm.document.select([gm.figure("A").id])
        gm.action(label)
        if not gm.document.question:  # the fall has ended B's wait, so the clock stands for its orders
            gm.keys("Space")
        roll(gm, 6, 16)
    assert "pinned" in gm.fight.figures["B"].conditions, log(gm)


def test_a_player_is_offered_every_defence(face_off):
    gm = face_off(AXE, defence="ask", skills={"Acrobatics": 13}, block=9)
    gm.drag("A", "B")
    if gm.document.question.roll:
        roll(gm, 9)
    offered = " ".join(each.text() + each.toolTip() for each in gm.window.findChildren(QPushButton) if each.isVisible())
    assert [word for word in ("Parry", "Block", "Dodge", "acrobatic", "feverish") if word not in offered] == []
    gm.keys(re.search(r"(\d)\s+Parry \d+ \+ feverish", offered)[1])
    if gm.document.declared.timing.simultaneous:
        roll(gm, 9)
    assert gm.figure("B").fatigue == 1, log(gm)
