"""Sagatafl: its answers to the questions that every system with turns asks."""

from collections.abc import Iterable
from fractions import Fraction

from hexboard.basics.errors import BadInput, Refusal
from hexboard.basics.exact import amount
from hexboard.model import Draft, Encounter, Figure, Order, Reply
from hexboard.systems.declared import Advice, Choice
from hexboard.systems.kit.late_defences import note_late_defence
from hexboard.systems.kit.rolls import INITIATIVE_ROLL
from hexboard.systems.sagatafl import blows, points
from hexboard.systems.sagatafl.advice import advice
from hexboard.systems.sagatafl.display import SagataflDisplay
from hexboard.systems.sagatafl.footwork import SagataflFootwork, tire
from hexboard.systems.sagatafl.names import BANK, CHARGE, REACTIONS, STRIKES, TACTICAL_STRIKE
from hexboard.systems.sagatafl.rules import FIGURE_FIELDS, OPTIONS, WEAPON_FIELDS, Rules, rules_of
from hexboard.systems.turns import Ruleset, reach, state
from hexboard.systems.turns.state import SURPRISED
from hexboard.systems.turns.triggers import ATTACKED, Trigger, choice


class Sagatafl(Ruleset):
    schema, footwork, display = Rules, SagataflFootwork(), SagataflDisplay()
    figure_fields, weapon_fields, options = FIGURE_FIELDS, WEAPON_FIELDS, OPTIONS
    own_orders = (BANK,)
    reaction_names = {name: (name,) for name in REACTIONS}
    blows = STRIKES
    counts_down = pays_for_defences = True

    # The count

    take_place = staticmethod(points.roll_for_points)
    priority = staticmethod(points.priority)
    most_in_a_turn = staticmethod(points.most_to_hope_for)

    def allowance(self, encounter: Encounter, figure: Figure) -> Fraction:
        return Fraction(rules_of(encounter).initiative.without_dice)

    def open_turn(self, draft: Draft, figure: Figure) -> None:
        """Its points were rolled as the round began."""

    def surprise(self, draft: Draft, figure: Figure, order: Order) -> None:
        state.affect(draft, figure.id, SURPRISED, None)

    # Orders

    cost = staticmethod(points.cost)

    def check(self, encounter: Encounter, figure: Figure, order: Order) -> Order:
        if order.do == BANK and (order.ap is None or order.ap > points.bank_size(figure)):
            raise BadInput(f"bank needs 'ap', up to {figure.name}'s Bank size of {points.bank_size(figure)}")
        return reach.as_a_charge(encounter, figure, order) if order.do == CHARGE else order

    def may_begin(self, encounter: Encounter, figure: Figure, order: Order) -> bool:
        affordable = (order.ap or 0) <= state.points(figure)
        if order.do == BANK and affordable and (order.ap or 0) + points.banked(figure) > points.bank_size(figure):
            raise Refusal(f"{figure.name}'s Bank holds only {points.bank_size(figure)}")
        return True

    def act(self, draft: Draft, figure: Figure, order: Order, *, last: bool) -> bool:
        if order.do == BANK:
            points.set_bank(draft, figure, points.banked(figure) + (order.ap or 0))
            draft.log(figure, f"{figure.name} banks {amount(order.ap or 0)} AP")
        elif order.do in STRIKES:
            if order.do == CHARGE:
                tire(draft, figure, CHARGE)
            blows.strike(draft, draft[figure.id], order)
        return order.do in (BANK, *STRIKES)

    def advice(self, encounter: Encounter, figure: Figure, foe: Figure) -> Iterable[Advice]:
        return advice(self, encounter, figure, foe)

    # Reactions

    pay_for_reaction = staticmethod(points.pay_for_reaction)

    def reactions(self, encounter: Encounter, trigger: Trigger) -> list[Choice]:
        figure, found = encounter.figures[trigger.reactor], []
        if trigger.kind == ATTACKED:
            found = blows.defences(encounter, figure, trigger)
        elif not encounter.figures[trigger.provoker].down:
            order = Order(figure.id, TACTICAL_STRIKE, target=trigger.provoker)
            found = [choice(order, "Tactical strike", points.cost(encounter, figure, order))]
        return [each for each in found if (each.cost or 0) <= state.points(figure) + points.banked(figure)]

    def react(self, draft: Draft, trigger: Trigger, order: Order | None) -> None:
        if trigger.kind == ATTACKED:
            encounter, figure = draft.encounter, draft[trigger.reactor]
            if not (order or figure.down or self.reactions(encounter, trigger)) and blows.defences(
                encounter, figure, trigger
            ):
                note_late_defence(draft, figure.id)
            blows.defend(draft, trigger, order)
        elif order:
            blows.strike(draft, draft[order.figure], order)

    def answer(self, draft: Draft, reply: Reply) -> None:
        (points.answer if reply.question.task.kind == INITIATIVE_ROLL else blows.answer)(draft, reply)
