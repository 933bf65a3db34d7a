"""A rule file's actions and a figure's items, with real mouse and key events."""

from hexboard.systems.effects import effects_on
from hexboard.systems.kit.items import counts_of
from tests.house_rules.duels import rules
from tests.support import SWORD, figure, table
from tests.window.test_attack_card import card, chosen, pick
from tests.window.test_attack_options import AXE, GRENADE, KNIFE

HOUSE = """
actions.jab = { like = "attack", ap = 6, to_hit = -2, on_wound = "poisoned" }
actions.trip = { like = "attack", wounds = false, on_hit = "tripped" }
actions.wall_of_fire = { ap = 20, reach = 6, area = 2, shape = "wall", on_area = "burning" }
effects.tripped = { posture = "lying" }
"""
MACE = {"name": "Mace", "skill": 12, "damage": "1d+3 cr"}


def face_off(sit_down, rule_file, foe_at=(6, 5), **keys):
    a = figure("A", (6, 6), side="Heroes", facing="N", **keys)
    b = figure("B", foe_at, side="Foes", facing="S", defence="none", weapons=[SWORD], dr=1, hp=99)
    gm = sit_down(table(a, b, rules=rule_file, dice="typed", options={"advanced": True}))
    gm.fight.give("B", do="wait", ap=400)
    gm.document.select([gm.figure("A").id])
    return gm


def test_a_trip_from_the_card_a_potion_and_a_wall_from_their_buttons(sit_down, tmp_path):
    potion = {"name": "Potion", "count": 2, "effect": "blessed"}
    gm = face_off(sit_down, rules(tmp_path, "gurps-ap", HOUSE), weapons=[AXE, KNIFE, MACE], items=[potion])
    gm.drag("A", "B")
    assert all(each.pick.key for each in card(gm).face.buttons)
    gm.keys("A", "A")
    assert "Left arm" in chosen(gm)
    gm.keys("T", pick(gm, "Dual").pick.key)
    gm.keys(pick(gm, "Dual").pick.key)
    assert pick(gm, "Dual").pick.variant.hint.startswith("Mace")
    gm.keys(pick(gm, "Dual").pick.key, pick(gm, "Jab").pick.key)
    assert gm.document.question.roll.target == 18 - 2 and "Poisoned" in card(gm).face.summary.text
    gm.keys(pick(gm, "Trip").pick.key)
    assert "Tripped 43%" in card(gm).face.summary.text
    gm.type_roll(10)
    assert (gm.figure("B").posture, gm.figure("B").injury) == ("lying", 0)

    gm.fight.give("B", do="wait", ap=400)
    gm.document.select([gm.figure("A").id])
    gm.action("Potion ×2")
    gm.pick("Use")
    assert ([mark.name for mark in effects_on(gm.figure("A"))], counts_of(gm.figure("A"))) == (
        ["blessed"],
        {"Potion": 1},
    )
    gm.action("Wall of fire")
    gm.hover((6, 3))
    assert "Catches nobody" in gm.callout
    gm.click((6, 3))
    assert [marker.name for marker in gm.encounter.markers.values()] == ["burning"]


def test_one_that_has_thrown_its_last_grenade_stops_for_orders(sit_down):
    gm = face_off(sit_down, "gurps-ap", foe_at=(6, 1), weapons=[GRENADE, AXE])
    gm.drag("A", "B")
    while gm.encounter.questions:
        gm.keys("Space")
    assert gm.encounter.now and not gm.figure("A").plans
