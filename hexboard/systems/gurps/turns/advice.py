"""What promises more than a plain attack."""

from collections.abc import Iterator

from hexboard.model import Encounter, Figure, Order
from hexboard.systems.declared import Advice
from hexboard.systems.gurps.combat import conditions
from hexboard.systems.gurps.combat.advice import Pace, aim_pays, feint_pays
from hexboard.systems.gurps.combat.hands import wielded
from hexboard.systems.gurps.combat.names import FOR_DAMAGE, FOR_SKILL
from hexboard.systems.gurps.combat.params import AllOutParams
from hexboard.systems.gurps.combat.readiness import readies_needed
from hexboard.systems.gurps.combat.rules import combat_rules
from hexboard.systems.gurps.combat.scores import why_cannot_strike
from hexboard.systems.gurps.turns.names import AIM, ALL_OUT, FEINT
from hexboard.systems.gurps.turns.rules import rules_of

_SURE = 13  # with this much skill, a bonus does more for the damage


def advice(encounter: Encounter, figure: Figure, foe: Figure) -> Iterator[Advice]:
    rules, arms, me = rules_of(encounter), wielded(figure), figure.id
    if readies_needed(figure, arms) or why_cannot_strike(encounter.board, arms, figure, foe):
        return
    if arms.range:
        if aim_pays(combat_rules(encounter), Pace(), figure, foe, rules.manoeuvres.further_aims):
            yield Advice(Order(me, AIM, target=foe.id), f"takes aim at {foe.name}: the shot is a hard one")
    elif conditions.is_stunned(foe):
        params = AllOutParams(variant=FOR_DAMAGE if arms.skill >= _SURE else FOR_SKILL)
        order = Order(me, ALL_OUT, target=foe.id, close=True, params=params)
        others = (each for each in encounter.figures.values() if each is not foe and each.is_foe_of(figure))
        yield Advice(order, f"goes all out: {foe.name} is stunned", rash=any(not each.down for each in others))
    elif feint_pays(combat_rules(encounter), Pace(), figure, foe):
        yield Advice(Order(me, FEINT, target=foe.id, close=True), f"feints at {foe.name}, whose guard is too good")
