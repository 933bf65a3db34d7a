"""Attacks and feints as they land: what the clock adds to them, and which paid defences count."""

from msgspec.structs import replace

from hexboard.model import Draft, Encounter, Figure, Plan, Pose
from hexboard.systems.gurps.action_points import agenda, defences
from hexboard.systems.gurps.action_points.marks import Approach, BackedAway, HeldBlow, Retreated
from hexboard.systems.gurps.action_points.movement.steps import reveal
from hexboard.systems.gurps.action_points.names import ALL_OUT, ENGAGE, FEINT, RETREAT
from hexboard.systems.gurps.action_points.rules import option, rules_of
from hexboard.systems.gurps.combat import attacks
from hexboard.systems.gurps.combat.attacks import Attack
from hexboard.systems.gurps.combat.blows import Blow, Guard
from hexboard.systems.gurps.combat.defences import why_unseen
from hexboard.systems.gurps.combat.marks import Aim
from hexboard.systems.gurps.combat.params import arms_in
from hexboard.systems.gurps.combat.success import plus
from hexboard.systems.kit.crowds import yards_between
from hexboard.systems.kit.late_defences import note_late_defence
from hexboard.systems.kit.rolls import rolling
from hexboard.systems.kit.scores import Named

_CAME_TOO_LATE, _NO_TIME = "it came too late", "there was no time for one"


def land(draft: Draft, plans: list[Plan]) -> None:
    """Every blow is judged on the state just before any of them."""
    before = draft.encounter
    # Tasks are done last first. Names fix the order of the rolls, so that the roster's order does not.
    for plan in sorted(plans, key=lambda plan: (before.figures[plan.order.figure].name, plan.id), reverse=True):
        _land(draft, before, plan)
        attacker = plan.order.figure
        reveal(draft, attacker)
        for kind in (Aim, Approach, HeldBlow, BackedAway):
            draft.unmark(attacker, kind)
        plan = agenda.step_done(draft, plan)
        if not plan.order.repeat:
            agenda.end(draft, plan)
        elif plan.order.do != ENGAGE:
            agenda.restep(draft, plan, plan.steps[-1:])


def attack_in(encounter: Encounter, plan: Plan, target: Figure) -> Attack:
    attacker, own = encounter.figures[plan.order.figure], tuple[Named, ...]()
    if plan.order.do == ALL_OUT and (attacker.mark(BackedAway, plan.id) or _is_moving_away(attacker, target)):
        own = (("moving away", rules_of(encounter).offence.all_out_moving_away),)
    return Attack(attacker, target, plan.order, to_hit=own, to_damage=own)


def _is_moving_away(attacker: Figure, target: Figure) -> bool:
    steps = (other.step for other in agenda.under_way(attacker))
    onward = (replace(attacker, pose=step.pose) for step in steps if step and step.pose and attacker.mount is None)
    return any(yards_between(moved, target) > yards_between(attacker, target) for moved in onward)


def _land(draft: Draft, before: Encounter, plan: Plan) -> None:
    attacker, target = before.figures[plan.order.figure], before.figure(plan.order.target)
    arms, is_feint = arms_in(attacker, plan.order), agenda.current_kind(plan) == FEINT
    retreat = target and target.mark(Retreated, plan.id)
    aimed_at = replace(target, pose=Pose(retreat.left, target.facing)) if target and retreat else target
    if not attacks.deliver(draft, attacker, aimed_at, arms, is_feint=is_feint) or target is None:
        return
    if not rolling(draft, attacker, target):
        guards = [guard.defence for guard in _guards(before, plan, target)[0]]
        met = f", and meets a {' and a '.join(guards)}" if guards else ""
        draft.log(attacker, f"{attacker.name}'s {attacks.called(arms, is_feint=is_feint)} reaches {target.name}{met}")
    elif is_feint:
        until = before.now + rules_of(before).offence.feint_lasts_ap / target.tempo.rate
        draft.put_off(attacks.feint_of(before, attack_in(before, plan, target), until))
    else:
        blow = _blow(before, plan, target)
        if blow.why_unguarded in (_CAME_TOO_LATE, _NO_TIME):
            note_late_defence(draft, target.id)
        draft.put_off(blow)


def _blow(encounter: Encounter, plan: Plan, target: Figure) -> Blow:
    blow = attacks.blow_of(encounter, attack_in(encounter, plan, target))
    guards, why_unguarded = _guards(encounter, plan, target)
    return replace(blow, guards=guards, why_unguarded=why_unguarded, contest=option(encounter, "contest_of_skill"))


def _guards(encounter: Encounter, plan: Plan, target: Figure) -> tuple[tuple[Guard, ...], str]:
    """The paid defences that count, the best first, or why there are none."""
    attack = defences.attack_on(encounter, target, plan.id)
    if attack is None or target.down:
        return (), ""
    if why := why_unseen(attack.attacker, defences.arc_of(target, attack)):
        return (), why
    retreat = target.mark(Retreated, plan.id) is not None
    guards = []
    for paid in defences.paid_against(target, plan.id):
        roll = defences.roll_for(encounter, target, attack, paid.defence, shift=paid.shift, retreat=retreat)
        guards.append(Guard(paid.defence, plus(roll, "GM", paid.modifier)))
    if guards:
        return tuple(sorted(guards, key=lambda guard: -guard.roll.target)), ""
    if any(kind != RETREAT for kind in defences.answers_to(target, attack)):
        return (), _CAME_TOO_LATE
    return (), _NO_TIME if attack.mark.no_time else ""
