"""Attacks and feints as they land: whether they reach, and every score that the rolls will need."""

from msgspec.structs import replace

from hexboard.model import Draft, Encounter, Figure, Modifier, Plan, Pose, Roll
from hexboard.systems.gurps.action_points import agenda, defences
from hexboard.systems.gurps.action_points.movement.steps import reveal
from hexboard.systems.gurps.action_points.names import (
    ALL_OUT,
    APPROACH,
    DAMAGE,
    ENGAGE,
    FEINT,
    NO_TIME,
    RETREAT,
    SHIFTING,
)
from hexboard.systems.gurps.action_points.rules import option, rules_of
from hexboard.systems.gurps.combat import attacks, wounds
from hexboard.systems.gurps.combat.blows import BLOW, Blow, Guard
from hexboard.systems.gurps.combat.contests import CONTEST
from hexboard.systems.gurps.combat.readiness import aim_bonus
from hexboard.systems.gurps.combat.scores import DODGE, size_modifier
from hexboard.systems.gurps.combat.sheet import arms_of
from hexboard.systems.gurps.combat.success import against
from hexboard.systems.kit.crowds import yards_between
from hexboard.systems.kit.late_defences import note_late_defence
from hexboard.systems.kit.rolls import modifiers, rolling

_CAME_TOO_LATE, _NO_TIME = "it came too late", "there was no time for one"


def land(draft: Draft, plans: list[Plan]) -> None:
    """Every blow is judged on the state just before any of them."""
    before = draft.encounter
    # Tasks are done last first. Names fix the order of the rolls, so that the roster's order does not.
    for plan in sorted(plans, key=lambda plan: (before.figures[plan.order.figure].name, plan.id), reverse=True):
        _land(draft, before, plan)
        attacker = plan.order.figure
        reveal(draft, attacker)
        for name in (wounds.AIM, APPROACH):
            draft.unmark(attacker, name)
        plan = agenda.step_done(draft, plan)
        if not plan.order.repeat:
            agenda.end(draft, plan)
        elif plan.order.do != ENGAGE:
            agenda.restep(draft, plan, plan.steps[-1:])


def attack_roll(encounter: Encounter, plan: Plan, target: Figure) -> Roll:
    rules, order = rules_of(encounter), plan.order
    attacker = encounter.figures[order.figure]
    arms = arms_of(attacker, order.weapon)
    named = [("shock", wounds.shock(rules.blows, attacker)), *_all_out(encounter, plan, target, "skill")]
    if arms.range:
        aim = aim_bonus(attacker, target, arms, rules.offence.further_aims)
        named += attacks.for_a_shot(encounter, rules.blows, attacker, target, aim)
    else:
        named.append((attacker.posture, rules.postures[attacker.posture].attack))
    named.append(("size", size_modifier(arms, attacker, target)))
    return against(arms.name, arms.skill, *named, (order.note or "GM", order.modifier))


def _land(draft: Draft, before: Encounter, plan: Plan) -> None:
    attacker, target = before.figures[plan.order.figure], before.figure(plan.order.target)
    arms, is_feint = arms_of(attacker, plan.order.weapon), agenda.current_kind(plan) == FEINT
    retreat = target and target.mark(RETREAT, plan.id)
    aimed_at = replace(target, pose=Pose(retreat.at, target.facing)) if target and retreat and retreat.at else target
    if not attacks.deliver(draft, attacker, aimed_at, arms, is_feint=is_feint) or target is None:
        return
    if not rolling(draft, attacker, target):
        guards = [guard.defence for guard in _guards(before, plan, target)[0]]
        met = f", and meets a {' and a '.join(guards)}" if guards else ""
        draft.log(attacker, f"{attacker.name}'s {attacks.called(arms, is_feint=is_feint)} reaches {target.name}{met}")
    elif is_feint:
        until = before.now + rules_of(before).offence.feint_lasts_ap / target.tempo.rate
        draft.put_off(CONTEST, attacks.feint(attacker, target, attack_roll(before, plan, target), until))
    else:
        blow = _blow(before, plan, target)
        if blow.why_unguarded in (_CAME_TOO_LATE, _NO_TIME):
            note_late_defence(draft, target.id)
        draft.put_off(BLOW, blow)


def _blow(encounter: Encounter, plan: Plan, target: Figure) -> Blow:
    attacker, roll = encounter.figures[plan.order.figure], attack_roll(encounter, plan, target)
    to_damage = modifiers(*_all_out(encounter, plan, target, DAMAGE))
    blow = attacks.unguarded_blow(attacker, target, arms_of(attacker, plan.order.weapon), roll, to_damage)
    guards, why_unguarded = _guards(encounter, plan, target)
    return replace(blow, guards=guards, why_unguarded=why_unguarded, contest=option(encounter, "contest_of_skill"))


def _all_out(encounter: Encounter, plan: Plan, target: Figure, to: str) -> list[tuple[str, int]]:
    if plan.order.do != ALL_OUT:
        return []
    rules, attacker = rules_of(encounter).offence, encounter.figures[plan.order.figure]
    chosen = (plan.order.variant == DAMAGE) == (to == DAMAGE)
    bonus = rules.all_out_damage if to == DAMAGE else rules.all_out_skill
    steps = (other.step for other in agenda.under_way(attacker))
    onward = (replace(attacker, pose=step.pose) for step in steps if step and step.pose and attacker.mount is None)
    away = any(yards_between(moved, target) > yards_between(attacker, target) for moved in onward)
    return [("all-out", bonus * chosen), ("moving away", rules.all_out_moving_away * away)]


def _guards(encounter: Encounter, plan: Plan, target: Figure) -> tuple[tuple[Guard, ...], str]:
    """The paid defences that count, the best first, or why there are none."""
    attack = defences.attack_on(encounter, target, plan.id)
    if attack is None or target.down:
        return (), ""
    if why := defences.why_unseen(target, attack):
        return (), why
    retreat = target.mark(RETREAT, plan.id) is not None
    guards = []
    for mark in defences.paid_against(target, plan.id):
        shift = mark.word == SHIFTING
        kind = DODGE if shift else mark.word
        roll = defences.roll_for(encounter, target, attack, kind, shift=shift, retreat=retreat)
        if mark.value:
            roll = replace(roll, modifiers=(*roll.modifiers, Modifier("GM", mark.value)))
        guards.append(Guard(kind, roll))
    if guards:
        return tuple(sorted(guards, key=lambda guard: -guard.roll.target)), ""
    if any(kind != RETREAT for kind in defences.answers_to(target, attack)):
        return (), _CAME_TOO_LATE
    return (), _NO_TIME if attack.mark.word == NO_TIME else ""
