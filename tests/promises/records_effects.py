"""Fights that store the records of effects."""

from hexboard import engine
from hexboard.systems.effects import put_on_area, take_off
from tests.promises.every_record import Script

_CURSE = {
    "resist": "HT",
    "until_roll": "HT",
    "each_second": True,
    "heal": "1d",
    "kept_up": True,
    "lasts": 2,
    "add": {"hp": 1},
}


def _on_the_clock():
    play = Script("gurps-ap").give("B", "effect", effect="curse", rule=_CURSE, target="A").run(0, rolls={"resist": 18})
    play.give("A", "effect", effect="haste", when="1/2").run(3, rolls={"throw off": 18})
    with play.table.gesture("Spell") as draft:
        caster = next(iter(draft.encounter.figures.values()))
        put_on_area(draft, "rooted", [caster.at], caster.id)
        take_off(draft, "haste", caster.id)
        engine.edit(draft, ())
    return play.run(1).table


def _with_turns():
    rule = {"drain": 2, "disarm": True, "until": "turn_ends"}
    return Script("ten-ap").give("B", "effect", effect="jarred", rule=rule).run(2).table


def fights():
    return {"effects-on-the-clock": _on_the_clock(), "effects-with-turns": _with_turns()}
