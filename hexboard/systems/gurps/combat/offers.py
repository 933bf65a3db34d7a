"""The offers that both GURPS systems make. Each timing puts its own price on them."""

from fractions import Fraction

from msgspec.structs import replace

from hexboard.basics.exact import signed
from hexboard.model import Encounter, Figure, Order, Posture
from hexboard.systems.declared import NEEDS_TARGET, Offer, Role, Shelf
from hexboard.systems.gurps.combat.params import (
    FOR_DAMAGE,
    FOR_SKILL,
    AllOutParams,
    AttackParams,
    PostureParams,
    WeaponParams,
)
from hexboard.systems.gurps.combat.rules import combat_rules
from hexboard.systems.gurps.combat.sheet import arms_of, stats_of


def weapon_offers(figure: Figure) -> list[Offer]:
    """An attack with each other way of using the item in hand, and a Ready for the rest of its weapons."""
    held, found = arms_of(figure), []
    ways = {weapon.name for weapon in figure.sheet.ways_of(held.item)}
    for arms in stats_of(figure).arms:
        if arms.name == held.name:
            continue
        if arms.name in ways:
            attack = Order(figure.id, "attack", params=AttackParams(arms.name))
            found.append(Offer(f"Attack with {arms}…", attack, needs=NEEDS_TARGET, shelf=Shelf.WEAPON))
        ready = Order(figure.id, "ready", params=WeaponParams(arms.name))
        role = Role.DRAW_MISSILE if arms.range else Role.DRAW_MELEE
        found.append(Offer(f"Ready {arms}", ready, shelf=Shelf.WEAPON, role=role))
    return found


def aimed_attack(order: Order, cost: Fraction | None = None) -> Offer:
    return Offer("Attack a hit location…", order, cost, ("location", *NEEDS_TARGET), Shelf.MORE, "Shift+A")


def posture_offers(figure: Figure, cost: Fraction | None = None) -> tuple[Offer, ...]:
    return tuple(
        Offer(
            posture.title(),
            Order(figure.id, "posture", params=PostureParams(posture)),
            cost,
            role=Role.STAND_UP if posture is Posture.STANDING else Role.OTHER,
        )
        for posture in Posture
    )


def all_out_offers(encounter: Encounter, order: Order, cost: Fraction | None = None) -> tuple[Offer, ...]:
    rules = combat_rules(encounter)
    return tuple(
        Offer(f"{signed(bonus)} to {to}", replace(order, params=AllOutParams(variant=to)), cost, NEEDS_TARGET)
        for to, bonus in ((FOR_SKILL, rules.all_out_skill), (FOR_DAMAGE, rules.all_out_damage))
    )
