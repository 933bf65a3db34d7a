"""The four reactions. The first between two turns is free, and the rest come from the last turn's points."""

from fractions import Fraction

from msgspec.structs import replace

from hexboard.basics.exact import ZERO
from hexboard.model import Draft, Encounter, Figure, Order
from hexboard.systems.declared import Choice
from hexboard.systems.gunplay import attacks, guns
from hexboard.systems.gunplay.names import (
    DODGE,
    MOVED_AWAY,
    MUST_SAVE,
    OPPORTUNITY_SHOOT,
    OPPORTUNITY_SWING,
    REACTION,
    SWOOP,
)
from hexboard.systems.gunplay.rules import PARTS, rules_of
from hexboard.systems.kit.crowds import yards_between
from hexboard.systems.kit.late_defences import note_late_defence
from hexboard.systems.turns import reach, state, weapons
from hexboard.systems.turns.triggers import ATTACKED, Trigger, choice

BONUSES = range(8, 0, -1)  # what a Dodge or Swoop may buy


def choices(encounter: Encounter, trigger: Trigger) -> list[Choice]:
    figure = encounter.figures[trigger.reactor]
    if trigger.kind == MOVED_AWAY:
        found = _opportunities(encounter, figure, encounter.figures[trigger.provoker])
    else:
        found = _bonuses(encounter, figure, DODGE if trigger.kind == ATTACKED else SWOOP)
    return [each for each in found if (each.cost or 0) <= state.points(figure)]


def react(draft: Draft, trigger: Trigger, order: Order | None) -> None:
    if order:
        state.use(draft, order.figure, REACTION)
        state.use(draft, order.figure, order.do)
    bonus = int(order.ap or 0) if order else 0
    if trigger.kind == ATTACKED:
        encounter, figure = draft.encounter, draft[trigger.reactor]
        if not (order or figure.down or choices(encounter, trigger)) and _bonuses(encounter, figure, DODGE):
            note_late_defence(draft, figure.id)
        attacks.after_dodge(draft, trigger, bonus)
    elif trigger.kind == MUST_SAVE:
        attacks.after_swoop(draft, trigger, bonus)
    elif order:
        attacks.attack(draft, draft[order.figure], order)


def _is_first(figure: Figure) -> bool:
    return not state.uses(figure, REACTION)


def _bonuses(encounter: Encounter, figure: Figure, do: str) -> list[Choice]:
    """Dodge or Swoop, the largest first."""
    action, to = rules_of(encounter).actions[do], "AC" if do == DODGE else "to the save"
    if action.per_turn and state.uses(figure, do) >= action.per_turn:
        return []
    free = _is_first(figure)
    return [
        choice(Order(figure.id, do, ap=Fraction(bonus)), f"{do.title()}: +{bonus} {to}", action.ap * (bonus - free))
        for bonus in BONUSES
    ]


def _opportunities(encounter: Encounter, figure: Figure, foe: Figure) -> list[Choice]:
    rules, gun = rules_of(encounter), guns.loaded_gun(figure)
    kinds = (
        (OPPORTUNITY_SHOOT, "Shoot", rules.movement.shot_feet, gun and guns.as_fired(gun)),
        (OPPORTUNITY_SWING, "Swing", rules.movement.near_feet, weapons.FISTS),
    )
    plain: list[Choice] = []
    aimed: list[Choice] = []
    for do, label, feet, weapon in () if foe.down else kinds:
        near = yards_between(figure, foe) <= rules.movement.hexes(feet)
        if near and weapon and not reach.why_out_of_reach(encounter, figure, foe, weapon):
            order, cost = Order(figure.id, do, target=foe.id), ZERO if _is_first(figure) else rules.actions[do].ap
            plain.append(choice(order, label, cost))
            # Eight more buttons would not fit, but an order that is waiting may aim either attack.
            if not aimed or figure.booked:
                aimed += [choice(replace(order, variant=part), f"At the {part}", cost + rules.aim.ap) for part in PARTS]
    return plain + aimed
