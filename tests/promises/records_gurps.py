"""Fights that store the records of close combat, areas, critical results and the options of GURPS combat."""

from tests.promises.every_record import SURE, Script
from tests.support import SWORD, figure

ADVANCED = {"advanced": True}
AXE = {"name": "Axe", "skill": 16, "damage": "1d cut", "parry": "9U"}
RIFLE = {"name": "Rifle", "skill": 14, "damage": "1d pi", "range": 100, "rof": 3, "shots": 9}
GRENADE = {"name": "Grenade", "skill": 10, "damage": "2d cr ex [1d]", "range": 30, "thrown": True}
WINS = {**SURE, "tries to": 5, "chokes": 5, "or fall": 5}


def _wrestling(rules):
    play = Script(rules, a={"base_move": 6}, b={"defence": "none", "traits": ["Regeneration (Very Fast)"]})
    for do in ("evaluate", "grapple", "takedown", "pin", "choke"):
        play.give("A", do, target="B")
    return play.run(6, rolls=WINS).give("B", "break_free").run(2, rolls=WINS).table


def _shoving(rules):
    play = Script(rules, a={"st": 14}, b={"defence": "none"}, options=ADVANCED)
    play.give("B", "concentrate", turns=4).give("A", "slam", target="B").run(1, rolls={**WINS, "damage": 1, "Will": 16})
    return play.give("A", "shove", target="B").run(2, rolls={**WINS, "damage": 6}).table


def _options(rules):
    b = {"defence": "none", "skills": {"Acrobatics": 12}}
    play = Script(rules, a={"weapons": [AXE], "base_move": 6}, b=b, options=ADVANCED)
    reaction = {"reaction_to": "A"} if rules == "gurps-turns" else {}
    play.give("A", "attack", target="B").give("B", "dodge", acrobatic=True, **reaction).run(1, rolls=SURE)
    play.give("A", "engage", target="B", rapid_strike=True).run(2, rolls={"attacks": 3, "critical hit": 12})
    for row in (7, 8):
        play.give("A", "attack", target="B").run(3, rolls={"attacks": 18, "critical miss": row})
    return play.table


def _shooting(rules):
    between = figure("C", (6, 7), side="Blue", defence="none")
    play = Script(rules, a={"at": (6, 11), "weapons": [RIFLE, GRENADE, SWORD]}, others=[between], options=ADVANCED)
    play.give("A", "attack", target="B", shots=3).run(1, rolls={"attacks B": 14, "attacks C": 8})
    play.give("A", "attack", target="B", weapon="Grenade")
    return play.run(3, rolls={"aims at": 9, "Fragments": 9, "dodges": 16}).table


def _following():
    play = Script("gurps-ap", b={"defence": "none"})
    play.give("A", "engage", target="B").give("B", "move", to=(6, 2), hold_facing=True).run(2, rolls=SURE)
    return play.table


def _backing_away():
    play = Script("gurps-ap", a={"weapons": [{**SWORD, "reach": "1-3"}]}, b={"defence": "none"})
    play.give("A", "all_out_attack", target="B").give("A", "move", steps=["sidestep S"], how="split")
    return play.run(2, rolls=SURE).table


def _booked_words():
    play = Script("gurps-ap", a={"traits": ["Extra Attack"]}, b={"defence": "none"}).give("A", "attack", target="B")
    return play.give("B", "injure", damage=1, when=1).give("B", "heal", hp=1, when=1).run(2, rolls=SURE).table


def _stepping_after():
    play = Script("gurps-turns", a={"base_move": 6}).give("A", "attack", target="B", then_to=(6, 7))
    return play.give("A", "initiative").run(1, rolls=SURE).table


def fights():
    plays = {"wrestling": _wrestling, "shoving": _shoving, "options": _options, "shooting": _shooting}
    return {
        **{f"{name}-{rules}": play(rules) for name, play in plays.items() for rules in ("gurps-ap", "gurps-turns")},
        "following": _following(),
        "backing-away": _backing_away(),
        "booked-words": _booked_words(),
        "stepping-after": _stepping_after(),
    }
