"""What promises more than a plain attack: an aimed one, or one more past the cap."""

from collections.abc import Iterator
from fractions import Fraction

from msgspec.structs import replace

from hexboard.basics.exact import ZERO
from hexboard.model import Encounter, Figure, Order
from hexboard.systems.declared import Advice
from hexboard.systems.gunplay import attacks
from hexboard.systems.gunplay.attacks import armour_class
from hexboard.systems.gunplay.d20 import critical_from
from hexboard.systems.gunplay.params import AttackParams
from hexboard.systems.gunplay.rules import rules_of
from hexboard.systems.turns import Ruleset, health, state, weapons
from hexboard.systems.turns.chances import chance_to_reach

_HARMFUL = ("torso", "head")  # the parts to aim at for more damage


def advice(ruleset: Ruleset, encounter: Encounter, figure: Figure, foe: Figure) -> Iterator[Advice]:
    plain = ruleset.strike(encounter, figure, foe)
    if plain is None or plain.target is None:
        return
    aimed = (replace(plain, params=AttackParams(variant=part)) for part in _HARMFUL)
    costs = {order: ruleset.cost(encounter, figure, order) for order in (plain, *aimed)}
    past_cap = costs[plain] > state.points(figure)
    budget = ruleset.purse(encounter, figure) if past_cap else state.points(figure)

    def harm_in_all(first: Order) -> Fraction:
        """With plain attacks for whatever points that leaves, or as many more of its own kind."""
        return max(
            _harm(encounter, figure, foe, first)
            + _harm(encounter, figure, foe, rest) * ((budget - costs[first]) // costs[rest])
            for rest in (plain, first)
        )

    best = max((order for order, cost in costs.items() if 0 < cost <= budget), key=harm_in_all, default=None)
    if best and past_cap and foe.injury:
        yield Advice(best, f"strains for one more attack, to finish {foe.name}", rash=True)
    elif best and (part := best.of(AttackParams).variant) and not past_cap:
        yield Advice(best, f"aims at {foe.name}'s {part}: it is worth the extra point")


def _harm(encounter: Encounter, figure: Figure, foe: Figure, order: Order) -> Fraction:
    """The hit points that it can expect to take off."""
    weapon, part = weapons.in_hand(figure), rules_of(encounter).aim.at(order.of(AttackParams).variant)
    ability = attacks.ability_for(figure, weapon)[1]
    needed = armour_class(encounter, foe) - ability - weapons.number(weapon, "bonus") - part.to_hit
    hits = chance_to_reach(rules_of(encounter).dice.roll.odds(), min(needed, critical_from(encounter)))
    damage = attacks.damage_dice(weapon).mean + ability + part.damage
    return hits * max(ZERO, min(damage, Fraction(health.max_hp(foe) - foe.injury)))
