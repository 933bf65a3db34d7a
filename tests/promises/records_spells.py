"""Fights that store the records of casting, resisting, holding and keeping up spells."""

from tests.promises.every_record import Script

_SPELLS = [
    {"name": "Ward", "skill": 14, "cost": "2/1", "duration": "1 min, concentration", "effect": "shielded"},
    {"name": "Bind", "skill": 18, "resist": "Will", "cost": 1, "effect": "rooted"},
    {"name": "Ember", "skill": 14, "class": "Missile", "cost": "1-Magery", "damage": "1d burn"},
]


def _spells():
    play = Script("gurps-ap", a={"spells": _SPELLS})
    for keys in ({"spell": "Ward"}, {"spell": "Bind", "target": "B"}, {"spell": "Ember"}):
        play.give("A", "cast", **keys)
    return play.give("A", "maintain", spell="Ward", when=2).run(3, rolls={"casts": 9}).table


def fights():
    return {"spells": _spells()}
