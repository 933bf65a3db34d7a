import json

import pytest

from hexboard.basics.errors import BadInput
from hexboard.files.parties import as_text
from tests.sheets import only, read


def numbered(*rows):
    return {f"{number:05}": row for number, row in enumerate(rows)}


def actor(key="system"):
    """What Foundry works out on loading is saved stale here, as it may be."""
    scores = {"ST": 13, "DX": 12, "IQ": 9, "HT": 11, "WILL": 10, "PER": 11}
    place = {"penalty": "0", "roll": "-", "dr": ""}
    system = {
        "attributes": {name: {"import": score, "value": 10, "points": 0} for name, score in scores.items()},
        "HP": {"value": 4, "max": 15},
        "FP": {"value": 11, "max": 11},
        "basicspeed": {"value": "5.75"},
        "basicmove": {"value": "5"},
        "currentmove": 2,
        "currentdodge": 4,
        "encumbrance": numbered({"move": "5", "dodge": 9}, {"move": "4", "dodge": 8, "current": True}),
        "move": numbered({"mode": "GURPS.moveModeGround", "basic": 5}, {"mode": "GURPS.moveModeAir", "basic": 11}),
        "traits": {"sizemod": "-1"},
        "ads": numbered(
            {"name": "Orc", "contains": numbered({"name": "Night Vision 5"}), "collapsed": {}},
            {"name": "Injury Tolerance", "notes": "No Brain; No Vitals"},
        ),
        "skills": numbered({"name": "Arms", "collapsed": numbered({"name": "Axe/Mace", "import": 14, "level": 0})}),
        "spells": numbered({"name": "Light", "import": "11", "cost": "1", "maintain": "1", "casttime": "1 sec"}),
        "hitlocations": numbered(
            {**place, "where": "Skull", "import": "5"},
            {**place, "where": "Torso", "import": "4", "split": {"cr": 2}},
            {**place, "where": "Right Arm", "import": "1"},
        ),
        "melee": numbered(
            {"name": "Maul", "mode": "Swung", "import": "14", "damage": "3d+1 cr", "reach": "1,2*", "parry": "10U"},
            {"name": "Axe", "mode": "Swung", "import": "14", "damage": "2d+1 cut", "reach": "1", "parry": "10U"},
        ),
        "ranged": numbered(
            {"name": "Musket", "import": 9, "damage": "4d pi++", "acc": "2", "range": "100/1,500",
             "shots": "1(15)", "notes": " [+1 Acc]"}
        ),
        "equipment": {"carried": numbered({"name": "Axe", "equipped": True}), "other": numbered({"name": "Maul"})},
    }  # fmt: skip
    items = [{"name": "Ring", "type": "equipment", key: {"bonuses": "DX+1"}}]
    return {"name": "Grusk", "type": "character", "img": "worlds/grusk.png", key: system, "items": items}


@pytest.mark.parametrize("key", ["system", "data"])
def test_an_actor_is_read_from_what_was_imported_into_it(key):
    found = read(json.dumps(actor(key)), "fvtt-Actor-grusk.json")
    grusk = only(found)
    written = as_text(grusk.sheet)
    assert (grusk.name, grusk.injury, grusk.fatigue, grusk.in_hand) == ("Grusk", 11, 0, "Axe")
    assert [written[key] for key in ("st", "per", "hp", "base_move", "move", "dodge", "air_move", "sm", "dr")] == [
        "13", "11", "15", "5.75", "4", "8", "11", "-1", "4/2",
    ]  # fmt: skip
    assert (written["armour"], written["skills"]) == ("skull 3; arm 1", "Axe/Mace 14")
    assert written["traits"] == "Night Vision 5; Injury Tolerance (No Brain); Injury Tolerance (No Vitals)"
    musket = grusk.sheet.weapons[2].scores
    assert [musket[key] for key in ("skill", "half_range", "range", "scope", "reload")] == [9, 100, 1500, 1, 15]
    assert any("portrait" in each for each in found.warnings) and any("Ring" in each for each in found.warnings)


def test_an_actor_of_another_game_is_named():
    with pytest.raises(BadInput, match="not an actor of the GURPS Game Aid"):
        read(json.dumps({"name": "Orc", "type": "npc", "system": {"abilities": {}}}), "orc.json")
