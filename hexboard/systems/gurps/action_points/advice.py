"""What promises more than a plain attack."""

from collections.abc import Iterator

from hexboard.basics.caches import by_identity
from hexboard.model import Encounter, Figure, Order
from hexboard.systems.declared import Advice
from hexboard.systems.gurps.action_points.names import AIM, ATTACK, FEINT, READY
from hexboard.systems.gurps.action_points.rules import Rules, rules_of
from hexboard.systems.gurps.combat.advice import Pace, aim_pays, feint_pays
from hexboard.systems.gurps.combat.hands import wielded
from hexboard.systems.gurps.combat.readiness import readies_needed
from hexboard.systems.gurps.combat.rules import combat_rules
from hexboard.systems.gurps.combat.scores import why_cannot_strike


def advice(encounter: Encounter, figure: Figure, foe: Figure) -> Iterator[Advice]:
    rules, arms, board = rules_of(encounter), wielded(figure), encounter.board
    if readies_needed(figure, arms) or why_cannot_strike(board, arms, figure, foe):
        return
    pace = _pace(rules)
    if not arms.range:
        lasts = rules.offence.feint_lasts_ap * figure.tempo.rate > pace.attack * foe.tempo.rate
        if feint_pays(combat_rules(encounter), pace, figure, foe, rules.defence.saw_it_begin) and lasts:
            yield Advice(Order(figure.id, FEINT, target=foe.id), f"feints at {foe.name}, whose guard is too good")
    # A dodge would spoil its aim, so there is no use in aiming under fire.
    elif why_cannot_strike(board, wielded(foe), foe, figure) and aim_pays(
        combat_rules(encounter), pace, figure, foe, rules.offence.further_aims
    ):
        yield Advice(Order(figure.id, AIM, target=foe.id), f"takes aim at {foe.name}: the shot is a hard one")


@by_identity(16)
def _pace(rules: Rules) -> Pace:
    return Pace(*map(rules.cost, (ATTACK, FEINT, AIM, READY)))
