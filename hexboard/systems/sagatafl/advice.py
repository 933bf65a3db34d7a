"""What promises more than a plain attack, with the points that this round has left."""

from collections.abc import Iterator
from fractions import Fraction

from hexboard.basics.exact import ONE
from hexboard.model import Encounter, Figure, Order
from hexboard.model.orders import MOVE
from hexboard.systems.declared import Advice
from hexboard.systems.kit.crowds import yards_between
from hexboard.systems.kit.names import ATTACK
from hexboard.systems.sagatafl import blows, points
from hexboard.systems.sagatafl.names import BANK, CHARGE, KICK, POWER_STRIKE, PRECISE_STRIKE, PUNCH
from hexboard.systems.sagatafl.params import BankParams
from hexboard.systems.sagatafl.rules import rules_of
from hexboard.systems.turns import Ruleset, reach, state

_ON_THE_SPOT = (ATTACK, PRECISE_STRIKE, POWER_STRIKE, KICK, PUNCH)


def advice(ruleset: Ruleset, encounter: Encounter, figure: Figure, foe: Figure) -> Iterator[Advice]:
    rules, left = rules_of(encounter), state.points(figure)

    def can_pay(order: Order) -> bool:
        return ruleset.cost(encounter, figure, order) <= left

    def reaches(order: Order) -> bool:
        return not reach.why_out_of_reach(encounter, figure, foe, blows.weapon_for(figure, order))

    def worth(order: Order) -> tuple[Fraction, int]:
        kind, paid_for = rules.actions[order.do], left // max(ONE, ruleset.cost(encounter, figure, order))
        return paid_for * (blows.damage_dice(blows.weapon_for(figure, order)).mean + kind.damage), kind.dice

    strikes = [order for do in _ON_THE_SPOT if reaches(order := Order(figure.id, do, target=foe.id))]
    charge, run = Order(figure.id, CHARGE, target=foe.id), yards_between(figure, foe) - max((1, *ruleset.reach(figure)))
    if best := max(filter(can_pay, strikes), key=worth, default=None):
        if best.do != ATTACK:
            yield Advice(best, f"tries a {rules.label(best.do).lower()}: the best blow that its points will buy")
    elif ruleset.reach(figure) and 0 < run <= rules.movement.run_hexes and can_pay(charge):
        yield Advice(charge, f"charges {foe.name}, to strike first")
    elif (strikes or not can_pay(Order(figure.id, MOVE))) and (spare := _spare(figure)):
        yield Advice(Order(figure.id, BANK, params=BankParams(spare)), "banks points that would buy no blow")


def _spare(figure: Figure) -> Fraction:
    return Fraction(int(min(state.points(figure), points.bank_size(figure) - points.banked(figure))))
