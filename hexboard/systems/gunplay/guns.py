"""Guns, magazines and slots."""

import math
from fractions import Fraction

from hexboard.basics.exact import ZERO
from hexboard.model import Draft, Figure, Order, Weapon
from hexboard.model.figure_events import Changed
from hexboard.systems.gunplay.rules import MAGAZINE, Rules
from hexboard.systems.turns import arms

_FAR = 1000  # hexes, for a gun that names no range


def is_gun(weapon: Weapon) -> bool:
    return any(key in weapon.scores for key in ("range", "magazine", "fire_ap"))


def as_fired(weapon: Weapon) -> Weapon:
    return Weapon(weapon.name, {"range": Fraction(_FAR), **weapon.scores}, weapon.words) if is_gun(weapon) else weapon


def magazine(weapon: Weapon) -> int:
    return arms.number(weapon, "magazine", arms.number(weapon, "shots", MAGAZINE))


def shots_left(figure: Figure, weapon: Weapon) -> int:
    start = min(magazine(weapon), arms.number(weapon, "loaded", magazine(weapon)))
    return int(figure.counters.get(f"shots:{weapon.name}", start))


def set_shots(draft: Draft, figure: Figure, weapon: Weapon, shots: int) -> None:
    draft.count(figure.id, f"shots:{weapon.name}", min(shots, magazine(weapon)))


def is_stowed(figure: Figure, weapon: Weapon) -> bool:
    return bool(figure.counters.get(f"stowed:{weapon.name}", weapon.words.get("slot") == "inventory"))


def at_hand(figure: Figure, order: Order, *, gun: bool) -> Weapon | None:
    """The weapon that an order uses. Changing among the slots is free, so any that is not stowed will do."""
    held = [arms.in_hand(figure, order.weapon), *([] if order.weapon else figure.sheet.weapons)]
    return next((weapon for weapon in held if is_gun(weapon) == gun and not is_stowed(figure, weapon)), None)


def akimbo_gun(figure: Figure) -> Weapon | None:
    weapon = arms.in_off_hand(figure)
    light = (
        weapon and is_gun(weapon) and weapon.words.get("weight") == "light" and not arms.number(weapon, "two_handed")
    )
    return weapon if light else None


def fire_cost(rules: Rules, figure: Figure, order: Order) -> Fraction:
    def full(weapon: Weapon | None) -> Fraction:
        return (weapon.scores.get("fire_ap") if weapon else None) or rules.actions["shoot"].ap

    def reduced(weapon: Weapon, least: Fraction) -> Fraction:
        return Fraction(math.ceil(full(weapon) / 2)) if full(weapon) > 1 else least

    gun, second = at_hand(figure, order, gun=True), akimbo_gun(figure)
    if second and gun is second:
        return reduced(second, full(second))
    return full(gun) + (reduced(second, ZERO) if second and order.off_hand else 0)


def switch_cost(rules: Rules, figure: Figure, order: Order) -> Fraction:
    weapon = arms.in_hand(figure, order.weapon)
    cost: Fraction = getattr(rules.switching, weapon.words.get("weight", "medium"))
    return cost if is_stowed(figure, weapon) else rules.actions["switch"].ap


def switch(draft: Draft, figure: Figure, order: Order) -> None:
    """One from the inventory takes the slot of the one that was in hand."""
    weapon, old = arms.in_hand(figure, order.weapon), arms.in_hand(figure)
    if is_stowed(figure, weapon):
        draft.count(figure.id, f"stowed:{old.name}", 1)
        draft.count(figure.id, f"stowed:{weapon.name}", 0)
    draft.emit(Changed(figure.id, in_hand=weapon.name))
    draft.log(figure, f"{figure.name} switches to the {weapon.name}")
