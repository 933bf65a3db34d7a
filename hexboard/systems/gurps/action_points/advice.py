"""For bots: what each order takes on the clock."""

from collections.abc import Sequence

from msgspec.structs import replace

from hexboard.model import Encounter, Figure, FigureId, Order, Question, Tempo
from hexboard.model.orders import ENGAGE
from hexboard.pathing import route_cost
from hexboard.systems.declared import Choice
from hexboard.systems.gurps.action_points import actions, agenda, defences, threats
from hexboard.systems.gurps.action_points.movement.costs import action_rate
from hexboard.systems.gurps.action_points.names import ALL_OUT, ATTACK
from hexboard.systems.gurps.action_points.rules import rules_of
from hexboard.systems.gurps.magic.advice import CastingAdvice
from hexboard.systems.kit.action_rules import rule_for


class ClockAdvice(CastingAdvice):
    def sketch(self, encounter: Encounter, figure: Figure, plain: Figure, other: FigureId, as_id: FigureId) -> Figure:
        tempo = Tempo(rate=figure.tempo.rate or action_rate(encounter, figure))
        return super().sketch(encounter, figure, replace(plain, tempo=tempo), other, as_id)

    def time_of(self, encounter: Encounter, figure: Figure, order: Order) -> float:
        time = float(route_cost(actions.steps_for(encounter, figure, order)) / figure.tempo.rate)
        limit = rule_for(encounter, order).per_turn
        return max(time, 1 / limit) if limit else time

    def feint_lasts(self, encounter: Encounter, figure: Figure, foe: Figure) -> bool:
        rules = rules_of(encounter)
        return rules.offence.feint_lasts_ap * figure.tempo.rate > rules.cost(ATTACK) * foe.tempo.rate

    def is_open(self, encounter: Encounter, figure: Figure) -> bool:
        """Only if that will still be so when a blow that is begun now lands."""
        if not figure.plans or figure.plans[0].order.do != ALL_OUT or not figure.plans[0].progress.begun:
            return False
        lands = encounter.now + rules_of(encounter).cost(ATTACK) / figure.tempo.rate
        return agenda.next_effect(figure, figure.plans[0]) > lands

    def on_the_spot(self, order: Order) -> Order:
        return replace(order, do=order.action or ATTACK, action="") if order.do == ENGAGE else order

    def provoker(self, encounter: Encounter, question: Question) -> Figure | None:
        attack = _attack_in(encounter, question)
        return attack.attacker if attack else None

    def retreats(self, encounter: Encounter, question: Question) -> Sequence[Choice]:
        attack = _attack_in(encounter, question)
        every = threats.offers(encounter, encounter.figures[question.figure], attack) if attack else ()
        return [each for each in every if each.retreats]


def _attack_in(encounter: Encounter, question: Question) -> defences.IncomingAttack | None:
    if not isinstance(question.task, threats.ChooseDefence):
        return None
    return defences.attack_on(encounter, encounter.figures[question.figure], question.task.attack)
