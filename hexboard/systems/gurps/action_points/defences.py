"""Defences: which can be paid before a blow lands, when each must begin, and what it is rolled against."""

from collections.abc import Iterator
from fractions import Fraction

from msgspec import Struct

from hexboard.basics.errors import NoRoute
from hexboard.basics.exact import ZERO
from hexboard.geometry import Arc
from hexboard.model import Encounter, Figure, Order, Plan, Roll, Step
from hexboard.pathing import route_cost
from hexboard.systems.gurps.action_points import agenda
from hexboard.systems.gurps.action_points.interrupts import pause_cost
from hexboard.systems.gurps.action_points.marks import Approach, HeldBlow, Incoming, PaidDefence, Retreated
from hexboard.systems.gurps.action_points.movement import costs
from hexboard.systems.gurps.action_points.names import ALL_OUT, ATTACKS, DEFENCES, MOVING, OVERHEADS, RETREAT, SHIFTING
from hexboard.systems.gurps.action_points.rules import option, rules_of
from hexboard.systems.gurps.combat.defences import (
    arc_of_attack,
    defence_roll,
    step_away,
    why_no_retreat,
    why_unseen,
    why_useless,
)
from hexboard.systems.gurps.combat.marks import Feinted
from hexboard.systems.gurps.combat.params import arms_in, retreats
from hexboard.systems.gurps.combat.scores import BLOCK, DODGE, PARRY
from hexboard.systems.gurps.combat.success import plus
from hexboard.systems.kit.crowds import crowd_now

ROLLED = (PARRY, BLOCK, DODGE)


class IncomingAttack(Struct, frozen=True):
    """An attack under way, as its target knows it."""

    attacker: Figure
    plan: Plan
    mark: Incoming

    @property
    def lands(self) -> Fraction:
        lands, held = agenda.next_effect(self.attacker, self.plan), self.attacker.mark(HeldBlow, self.plan.id)
        if held:
            lands += (route_cost(self.plan.ahead[1:]) if self.plan.step else held.owing) / self.attacker.tempo.rate
        return lands

    @property
    def is_missile(self) -> bool:
        return arms_in(self.attacker, self.plan.order).range > 0


def attack_on(encounter: Encounter, defender: Figure, plan_id: int | None) -> IncomingAttack | None:
    mark = defender.mark(Incoming, plan_id or 0)
    attacker = encounter.figure(mark.other) if mark else None
    plan = attacker.plan(plan_id) if attacker else None
    if not (mark and attacker and plan):
        return None
    held = attacker.mark(HeldBlow, plan.id)
    under_way = held.other == defender.id if held else plan.progress.begun and agenda.current_kind(plan) in ATTACKS
    return IncomingAttack(attacker, plan, mark) if under_way else None


def attacks_on(encounter: Encounter, defender: Figure) -> list[IncomingAttack]:
    found = (attack_on(encounter, defender, mark.attack) for mark in defender.marks_of(Incoming))
    return sorted(filter(None, found), key=lambda attack: (attack.lands, attack.attacker.name))


def paid_against(defender: Figure, plan_id: int) -> list[PaidDefence]:
    return [mark for mark in defender.marks_of(PaidDefence) if mark.attack == plan_id]


def answers_to(defender: Figure, attack: IncomingAttack) -> Iterator[str]:
    """The defences against this attack that are paid, under way or booked."""
    yield from (mark.defence for mark in paid_against(defender, attack.plan.id))
    if defender.mark(Retreated, attack.plan.id):
        yield RETREAT
    for plan in (*defender.plans, *defender.booked):
        if plan.order.do in DEFENCES and plan.order.plan == attack.plan.id:
            yield plan.order.do
            if retreats(plan.order) and not defender.mark(Retreated, attack.plan.id):
                yield RETREAT


def why_defenceless(encounter: Encounter, defender: Figure, attack: IncomingAttack | None = None) -> str | None:
    if defender.down:
        return f"{defender.name} is down"
    all_out = any(plan.order.do == ALL_OUT for plan in agenda.started(defender))
    if all_out and option(encounter, "all_out_defenceless"):
        return f"{defender.name} is making an all-out attack"
    return why_unseen(attack.attacker, arc_of(defender, attack)) if attack else None


def why_not(defender: Figure, kind: str, attack: IncomingAttack) -> str | None:
    if why := why_useless(kind, is_missile=attack.is_missile):
        return why
    if kind in (DODGE, RETREAT) and kind in answers_to(defender, attack):
        return f"only one {kind} counts against one attack"
    return None


def steps_for(encounter: Encounter, defender: Figure, order: Order, *, with_move: bool) -> tuple[Step, ...]:
    """What a defence takes. Raises NoRoute if it is a retreat and there is no room."""
    rules = rules_of(encounter)
    steps = [_retreat(encounter, defender, order)] if retreats(order) or order.do == RETREAT else []
    if order.do == DODGE and not steps and not with_move:
        shift = rules.defence.shift_ap * costs.move_ratio(encounter, defender)
        steps.append(Step(SHIFTING, rules.cost(DODGE) + shift))
    elif order.do != RETREAT:
        steps.append(Step(order.do, rules.cost(order.do)))
    return agenda.with_extra(steps, order.extra_ap)


def splits_with_move(encounter: Encounter, defender: Figure, order: Order, by: Fraction) -> bool:
    """Whether it is a Dodge that, begun as late as it can be to end `by` then, finds a step into another hex."""
    current = agenda.under_way(defender)
    if order.do != DODGE or retreats(order) or len(current) != 1 or current[0].order.do not in MOVING:
        return False
    points = max(defender.tempo.points_by(by) - _split_dodge(encounter, order), defender.tempo.points_by(encounter.now))
    points, at = points + current[0].progress.paid, defender.at
    for step in current[0].ahead:
        points -= step.cost
        if step.pose is None or points < 0:
            return step.pose is not None and step.pose.at != at
        at = step.pose.at
    return False


def _split_dodge(encounter: Encounter, order: Order) -> Fraction:
    """The AP that pass while a Dodge has half of them."""
    return 2 * max(ZERO, rules_of(encounter).cost(DODGE) + order.extra_ap)


def timetable(encounter: Encounter, defender: Figure, extra: Plan | None = None) -> dict[int, Fraction]:
    """The latest start of each booked defence that lets every one of them be paid in time."""
    deadlines = []
    for plan in (*defender.booked, extra) if extra else defender.booked:
        if plan.order.when is None and (attack := attack_on(encounter, defender, plan.order.plan)):
            deadlines.append((attack.lands, attack.attacker.name, plan))
    starts: dict[int, Fraction] = {}
    start = None
    for deadline, _, plan in sorted(deadlines, key=lambda each: each[:2], reverse=True):
        end = deadline if start is None else min(deadline, start)
        start = starts[plan.id] = end - lead(encounter, defender, plan, end) / defender.tempo.rate
    return starts


def lead(encounter: Encounter, defender: Figure, plan: Plan, by: Fraction) -> Fraction:
    """The AP that pass from breaking off for a booked defence until it is paid, if that is to be `by` then."""
    if splits_with_move(encounter, defender, plan.order, by):
        return _split_dodge(encounter, plan.order)
    alone = route_cost(
        steps_for(encounter, defender, plan.order, with_move=False) if _is_plain_dodge(plan) else plan.steps
    )
    pause = pause_cost(encounter, defender)
    return alone + pause if pause else alone


def _is_plain_dodge(plan: Plan) -> bool:
    return plan.order.do == DODGE and not retreats(plan.order)


def committed(defender: Figure) -> list[Plan]:
    """The stops and defences at the front of the agenda, which another defence does not interrupt."""
    plans: list[Plan] = []
    for plan in defender.plans:
        if plan.order.do in OVERHEADS or (plan.order.do in DEFENCES and plan.order.plan is not None):
            plans.append(plan)
        elif plan.group != defender.plans[0].group:
            break
    return plans


def in_time(encounter: Encounter, defender: Figure, plan: Plan) -> bool:
    free = encounter.now
    if busy := committed(defender):
        free = max(free, agenda.next_effect(defender, busy[-1])) + route_cost(busy[-1].ahead[1:]) / defender.tempo.rate
    return min(timetable(encounter, defender, plan).values()) >= free


def roll_for(
    encounter: Encounter, defender: Figure, attack: IncomingAttack, kind: str, *, shift: bool, retreat: bool
) -> Roll:
    rules = rules_of(encounter).defence
    saw_it = "saw it begin", rules.saw_it_begin if attack.mark.saw_it_begin else 0
    shifted = "half-hex shift", rules.shift if shift else 0
    roll = defence_roll(encounter, defender, kind, arc_of(defender, attack), saw_it, shifted, retreat=retreat)
    feint = max((mark.margin for mark in defender.marks_of(Feinted)), default=0)
    return plus(roll, "feinted", -min(feint, max(0, roll.target)))


def arc_of(defender: Figure, attack: IncomingAttack) -> Arc:
    retreat, approach = defender.mark(Retreated, attack.plan.id), attack.attacker.mark(Approach)
    return arc_of_attack(
        defender, attack.attacker, approach.start if approach else None, retreat.left if retreat else None
    )


def _retreat(encounter: Encounter, defender: Figure, order: Order) -> Step:
    if why := why_no_retreat(defender):
        raise NoRoute(why)
    attack = attack_on(encounter, defender, order.plan)
    attacker = attack.attacker if attack else encounter.figure(order.target)
    return step_away(costs.walker(encounter, defender, crowd_now(encounter, defender)), attacker)
