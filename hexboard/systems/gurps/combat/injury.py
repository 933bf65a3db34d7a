"""From damage to injury: armour, wounding and crippling. Nothing here changes the fight."""

import math

from msgspec import Struct

from hexboard.basics.exact import ONE, amount
from hexboard.model import Encounter, Figure
from hexboard.systems.gurps.combat.locations import EYE, TORSO, part_of
from hexboard.systems.gurps.combat.rules import combat_rules
from hexboard.systems.gurps.combat.sheet import stats_of
from hexboard.systems.kit.scores import bonus_to


class Injury(Struct, frozen=True):
    points: int
    location: str = TORSO
    cripples: bool = False
    double_shock: bool = False
    working: str = ""


def injury_from(
    encounter: Encounter,
    victim: Figure,
    damage: int,
    kind: str,
    location: str,
    divisor: int,
    fixed_dr: int | None = None,
) -> Injury:
    """`kind` is the type of damage. `fixed_dr` stands in for the victim's own."""
    rules, stats = combat_rules(encounter), stats_of(victim)
    rule, worn = rules.locations[location], stats.armour.at(location)
    dr = worn.against(kind) + (0 if kind == "tox" else rule.dr) + bonus_to(encounter, victim, "dr")
    dr = max(0, dr) // divisor if fixed_dr is None else fixed_dr
    if damage > dr:
        multiplier = rule.wounding.get(kind, rules.blows.wounding.get(kind, ONE))
        points = max(1, math.floor((damage - dr) * multiplier))
        where = f" to the {location}" if kind in rule.wounding else ""
        working = f"less DR {dr}, × {amount(multiplier)} for {kind}{where}"
    else:
        each = rules.blows.blunt_trauma.get(kind) if worn.flexible else None
        points = damage // each if each else 0
        working = f"less DR {dr}" + (", but flexible armour passes on blunt trauma" if points else "")
    threshold = stats.hp * rule.crippled_over
    cripples = 0 < threshold < points
    if cripples and location != EYE and points > (most := math.floor(threshold) + 1):
        points, working = most, f"{working}, and a crippled {part_of(location)} takes no more than {most}"
    return Injury(points, location, cripples, kind in rule.double_shock, working)
