"""Defences: which can be paid before a blow lands, when each must begin, and what it is rolled against."""

from collections.abc import Iterator
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from hexboard.geometry import Arc
from hexboard.model import Encounter, Figure, Mark, Modifier, Order, Plan, Roll, Step
from hexboard.pathing import route_cost
from hexboard.systems.gurps.action_points import agenda
from hexboard.systems.gurps.action_points.interrupts import pause_cost
from hexboard.systems.gurps.action_points.movement import costs
from hexboard.systems.gurps.action_points.names import (
    ALL_OUT,
    APPROACH,
    ATTACKS,
    DEFENCES,
    INCOMING,
    MOVING,
    OVERHEADS,
    PAID_DEFENCE,
    RETREAT,
    SHIFTING,
)
from hexboard.systems.gurps.action_points.rules import option, rules_of
from hexboard.systems.gurps.combat.contests import FEINTED
from hexboard.systems.gurps.combat.retreats import step_away
from hexboard.systems.gurps.combat.scores import BLOCK, DODGE, PARRY, defence_score
from hexboard.systems.gurps.combat.sheet import arms_of
from hexboard.systems.gurps.combat.success import against
from hexboard.systems.gurps.combat.wounds import is_stunned
from hexboard.systems.kit.crowds import crowd_now

ROLLED = (PARRY, BLOCK, DODGE)


class IncomingAttack(Struct, frozen=True):
    """An attack under way, as its target knows it."""

    attacker: Figure
    plan: Plan
    mark: Mark

    @property
    def lands(self) -> Fraction:
        return agenda.next_effect(self.attacker, self.plan)

    @property
    def is_missile(self) -> bool:
        return arms_of(self.attacker, self.plan.order.weapon).range > 0


def attack_on(encounter: Encounter, defender: Figure, plan_id: int | None) -> IncomingAttack | None:
    mark = defender.mark(INCOMING, plan_id or 0)
    attacker = encounter.figure(mark.other) if mark else None
    plan = attacker.plan(plan_id) if attacker else None
    if mark and attacker and plan and plan.progress.begun and agenda.current_kind(plan) in ATTACKS:
        return IncomingAttack(attacker, plan, mark)
    return None


def attacks_on(encounter: Encounter, defender: Figure) -> list[IncomingAttack]:
    found = (attack_on(encounter, defender, mark.ref) for mark in defender.marks_named(INCOMING))
    return sorted(filter(None, found), key=lambda attack: (attack.lands, attack.attacker.name))


def paid_against(defender: Figure, plan_id: int) -> list[Mark]:
    return [mark for mark in defender.marks if mark.ref == plan_id and mark.name.startswith(PAID_DEFENCE)]


def answers_to(defender: Figure, attack: IncomingAttack) -> Iterator[str]:
    """The defences against this attack that are paid, under way or booked."""
    yield from (DODGE if mark.word == SHIFTING else mark.word for mark in paid_against(defender, attack.plan.id))
    if defender.mark(RETREAT, attack.plan.id):
        yield RETREAT
    for plan in (*defender.plans, *defender.booked):
        if plan.order.do in DEFENCES and plan.order.plan == attack.plan.id:
            yield plan.order.do
            if plan.order.retreat and not defender.mark(RETREAT, attack.plan.id):
                yield RETREAT


def why_defenceless(encounter: Encounter, defender: Figure, attack: IncomingAttack | None = None) -> str | None:
    if defender.down:
        return f"{defender.name} is down"
    all_out = any(plan.order.do == ALL_OUT for plan in agenda.started(defender))
    if all_out and option(encounter, "all_out_defenceless"):
        return f"{defender.name} is making an all-out attack"
    return why_unseen(defender, attack) if attack else None


def why_unseen(defender: Figure, attack: IncomingAttack) -> str | None:
    if attack.attacker.hidden:
        return "the attacker is hidden"
    return "it comes from behind" if _arc(defender, attack) is Arc.BACK else None


def why_not(defender: Figure, kind: str, attack: IncomingAttack) -> str | None:
    if kind == PARRY and attack.is_missile:
        return "a missile cannot be parried"
    if kind in (DODGE, RETREAT) and kind in answers_to(defender, attack):
        return f"only one {kind} counts against one attack"
    return None


def steps_for(encounter: Encounter, defender: Figure, order: Order, *, with_move: bool) -> tuple[Step, ...]:
    """What a defence takes. Raises NoRoute if it is a retreat and there is no room."""
    rules = rules_of(encounter)
    steps = [_retreat(encounter, defender, order)] if order.retreat or order.do == RETREAT else []
    if order.do == DODGE and not steps and not with_move:
        shift = rules.defence.shift_ap * costs.move_ratio(encounter, defender)
        steps.append(Step(SHIFTING, rules.cost(DODGE) + shift))
    elif order.do != RETREAT:
        steps.append(Step(order.do, rules.cost(order.do)))
    return agenda.with_extra(steps, order.extra_ap)


def splits_with_move(defender: Figure, order: Order) -> bool:
    current = agenda.under_way(defender)
    alone = len(current) == 1 and current[0].order.do in MOVING and agenda.is_moving(current[0])
    return alone and order.do == DODGE and not order.retreat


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
        start = starts[plan.id] = end - lead(encounter, defender, plan) / defender.tempo.rate
    return starts


def lead(encounter: Encounter, defender: Figure, plan: Plan) -> Fraction:
    """The AP that pass from breaking off for a booked defence until it is paid."""
    alone = route_cost(plan.steps)
    if splits_with_move(defender, plan.order):
        # If the move ends first the Dodge needs its own shift after all, so allow for the longer.
        return max(alone, 2 * route_cost(steps_for(encounter, defender, plan.order, with_move=True)))
    pause = pause_cost(encounter, defender)
    return alone + pause if pause else alone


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
    rules = rules_of(encounter)
    score = defence_score(rules.blows, defender, kind)
    retreating = rules.defence.retreat_dodge if kind == DODGE else rules.defence.retreat
    roll = against(
        score.reason,
        score.value,
        ("saw it begin", rules.defence.saw_it_begin * attack.mark.value),
        ("from the side", rules.blows.from_the_side * (_arc(defender, attack) is Arc.SIDE)),
        (defender.posture, rules.postures[defender.posture].defence),
        ("stunned", rules.blows.stunned_defence * is_stunned(defender)),
        ("half-hex shift", rules.defence.shift * shift),
        ("retreat", retreating * retreat),
    )
    feint = max((mark.value for mark in defender.marks_named(FEINTED)), default=0)
    if loss := min(feint, max(0, roll.target)):
        roll = replace(roll, modifiers=(*roll.modifiers, Modifier("feinted", -loss)))
    return roll


def _arc(defender: Figure, attack: IncomingAttack) -> Arc:
    retreat = defender.mark(RETREAT, attack.plan.id)
    at = retreat.at if retreat and retreat.at else defender.at
    arc = at.arc_of(attack.attacker.at, defender.facing)
    approach = attack.attacker.mark(APPROACH)
    if arc is Arc.BACK and approach and approach.at and at.arc_of(approach.at, defender.facing) is not Arc.BACK:
        return Arc.SIDE
    return arc


def _retreat(encounter: Encounter, defender: Figure, order: Order) -> Step:
    attack = attack_on(encounter, defender, order.plan)
    attacker = attack.attacker if attack else encounter.figure(order.target)
    return step_away(costs.walker(encounter, defender, crowd_now(encounter, defender)), attacker)
