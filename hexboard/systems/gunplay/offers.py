"""What a figure may do in its turn, and in reaction."""

from collections.abc import Callable
from fractions import Fraction

from msgspec.structs import replace

from hexboard.basics.exact import ZERO
from hexboard.model import Encounter, Figure, Order
from hexboard.systems.crowds import yards_between
from hexboard.systems.declared import Choice, Need, Offer, Shelf
from hexboard.systems.gunplay import guns
from hexboard.systems.gunplay.attacks import DODGE, SWOOP
from hexboard.systems.gunplay.rules import PARTS, rules_of
from hexboard.systems.turns import arms, reactions, state
from hexboard.systems.turns.book import Trigger

SWING, SHOOT = "opportunity_swing", "opportunity_shoot"
REACTED = "reacted"
_MOST_POINTS_OFFERED = 8


def actions(
    encounter: Encounter, figure: Figure, cost: Callable[[Order], Fraction], warning: Callable[[Fraction], str]
) -> list[Offer]:
    rules = rules_of(encounter)

    def offer(
        do: str, need: Need = Need.NOTHING, key: str = "", label: str = "", shelf: Shelf = Shelf.BUTTON, **keys: object
    ) -> Offer:
        order = replace(Order(figure.id, do), **keys)
        warned = warning(cost(order))
        return Offer((label or rules.label(do)) + " ⚠" * bool(warned), order, cost(order), need, shelf, key, warned)

    armed = guns.at_hand(figure, Order(figure.id, "shoot"), gun=True) is not None
    main = "shoot" if armed else "swing"
    aimed = tuple(offer(main, Need.TARGET, label=part.title(), variant=part) for part in PARTS)
    others = [weapon.name for weapon in figure.sheet.weapons if weapon is not arms.in_hand(figure)]
    return [
        offer(main, Need.TARGET, "A"),
        replace(offer(main, label="Aim", variant=PARTS[0]), variants=aimed),
        offer("reload", key="R") if armed else offer("special_swing", Need.TARGET, label="Special"),
        offer("shoot", Need.TARGET, label="Akimbo", off_hand=True)
        if guns.akimbo_gun(figure)
        else offer("shove", Need.TARGET),
        offer("swing" if armed else "grapple", Need.TARGET),
        *(offer(do) for do in ("dash", "brace", "hide", "disengage")),
        *(offer(do, Need.TARGET, shelf=Shelf.MORE) for do in ("assist", "aid", "grapple", "shove", "special_swing")),
        *[offer("pistol_whip", Need.TARGET, shelf=Shelf.MORE)] * armed,
        *(offer("switch", label=f"Switch to {name}", shelf=Shelf.WEAPON, weapon=name) for name in others),
    ]


def open_reactions(encounter: Encounter, trigger: Trigger) -> list[Choice]:
    figure, rules = encounter.figures[trigger.reactor], rules_of(encounter)
    free = not state.uses(figure, REACTED)
    if trigger.kind in (DODGE, SWOOP):
        action = rules.actions[trigger.kind]
        if action.per_turn and state.uses(figure, trigger.kind) >= action.per_turn:
            return []
        to = "AC" if trigger.kind == DODGE else "to the save"
        found = [
            reactions.choice(
                Order(figure.id, trigger.kind, ap=Fraction(n)),
                f"{trigger.kind.title()}: +{n} {to}",
                action.ap * (n - free),
            )
            for n in range(_MOST_POINTS_OFFERED, 0, -1)
        ]
    else:
        found = _opportunities(encounter, figure, trigger, free)
    return [each for each in found if (each.cost or 0) <= state.points(figure)]


def _opportunities(encounter: Encounter, figure: Figure, trigger: Trigger, free: bool) -> list[Choice]:
    rules, foe, found = rules_of(encounter), encounter.figures[trigger.provoker], []
    yards, gun = yards_between(figure, foe), guns.at_hand(figure, Order(figure.id, SHOOT), gun=True)
    loaded = (
        gun and guns.shots_left(figure, gun) and not arms.why_out_of_reach(encounter, figure, foe, guns.as_fired(gun))
    )
    kinds = [SHOOT] * bool(loaded and yards <= rules.movement.hexes(rules.movement.shot_feet))
    kinds += [SWING] * (
        yards <= rules.movement.hexes(rules.movement.near_feet)
        and not arms.why_out_of_reach(encounter, figure, foe, arms.FISTS)
    )
    for kind in () if foe.down else kinds:
        cost = ZERO if free else rules.actions[kind].ap
        found.append(reactions.choice(Order(figure.id, kind, target=foe.id), kind.split("_")[1].title(), cost))
    # Eight more buttons would not fit, but an order that is waiting may aim either attack.
    return found + [
        reactions.choice(replace(each.order, variant=part), f"At the {part}", (each.cost or ZERO) + rules.aim.ap)
        for each in (found if figure.booked else found[:1])
        if each.order
        for part in PARTS
    ]
