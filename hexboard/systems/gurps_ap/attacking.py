"""Attacks and feints as they land: whether they reach, and every score that the rolls will need."""

from msgspec.structs import replace

from hexboard.model import DiceMode, Draft, Encounter, Figure, Modifier, Plan, Pose, Roll
from hexboard.systems.crowds import nearest_hex, yards_between
from hexboard.systems.gurps import wounds
from hexboard.systems.gurps.blows import BLOW, Blow, Guard
from hexboard.systems.gurps.contests import CONTEST, Contest
from hexboard.systems.gurps.readying import shots_left, use_shot
from hexboard.systems.gurps.scores import DODGE, best_combat_score, size_modifier, why_cannot_strike
from hexboard.systems.gurps.sheet import arms_of, stats_of
from hexboard.systems.gurps.success import against
from hexboard.systems.gurps_ap import agenda, defending
from hexboard.systems.gurps_ap.rules import option, rules_of
from hexboard.systems.gurps_ap.stepping import reveal
from hexboard.systems.gurps_ap.words import ALL_OUT, APPROACH, DAMAGE, ENGAGE, FEINT, RETREAT, SHIFTING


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
    modifiers = [("shock", wounds.shock(rules.blows, attacker)), *_all_out(encounter, plan, target, "skill")]
    if arms.range:
        yards, aim = yards_between(attacker, target), attacker.mark(wounds.AIM)
        aimed = arms.accuracy + min(aim.value - 1, rules.offence.further_aims) if aim else 0
        modifiers += [
            (f"{yards} yards", rules.blows.range_modifier(yards)),
            ("aim", aimed if aim and aim.other in (None, target.id) else 0),
            ("cover", -_cover(encounter, attacker, target)),
        ]
    else:
        modifiers.append((attacker.posture, rules.postures[attacker.posture].attack))
    modifiers.append(("size", size_modifier(arms, attacker, target)))
    return against(arms.name, arms.skill, *modifiers, (order.note or "GM", order.modifier))


def _cover(encounter: Encounter, attacker: Figure, target: Figure) -> int:
    at = nearest_hex(target, attacker.at)
    return 0 if target.flying or at not in encounter.board else encounter.board.terrain_at(at).cover


def _land(draft: Draft, before: Encounter, plan: Plan) -> None:
    attacker, target = before.figures[plan.order.figure], before.figure(plan.order.target)
    arms, is_feint = arms_of(attacker, plan.order.weapon), agenda.current_kind(plan) == FEINT
    what = "feint" if is_feint else "shot" if arms.range else "attack"
    if arms.range and not is_feint:
        if not shots_left(draft[attacker.id], arms):
            draft.log(attacker, f"{attacker.name} cannot shoot: the {arms.name} is not loaded")
            return
        use_shot(draft, draft[attacker.id], arms)
    if target is None:
        draft.log(attacker, f"{attacker.name}'s {what} is made, at no target")
        return
    retreat = target.mark(RETREAT, plan.id)
    aimed_at = replace(target, pose=Pose(retreat.at, target.facing)) if retreat and retreat.at else target
    if why := why_cannot_strike(before.board, arms, attacker, aimed_at):
        draft.log(attacker, f"{attacker.name}'s {what} misses {target.name}: {why}")
    elif draft.rehearsal or DiceMode.OFF in (before.dice_of(attacker), before.dice_of(target)):
        guards = [guard.name.lower() for guard in _guards(before, plan, target)[0]]
        met = f", and meets a {' and a '.join(guards)}" if guards else ""
        draft.log(attacker, f"{attacker.name}'s {what} reaches {target.name}{met}")
    elif is_feint:
        draft.put_off(CONTEST, _feint(before, plan, target))
    else:
        draft.put_off(BLOW, _blow(before, plan, target))


def _feint(encounter: Encounter, plan: Plan, target: Figure) -> Contest:
    resistance = best_combat_score(target)
    until = encounter.now + rules_of(encounter).offence.feint_lasts_ap / target.tempo.rate
    challenge = attack_roll(encounter, plan, target)
    return Contest(FEINT, plan.order.figure, target.id, challenge, against(resistance.reason, resistance.value), until)


def _blow(encounter: Encounter, plan: Plan, target: Figure) -> Blow:
    attacker = encounter.figures[plan.order.figure]
    arms = arms_of(attacker, plan.order.weapon)
    bonuses = tuple(Modifier(*each) for each in _all_out(encounter, plan, target, DAMAGE) if each[1])
    guards, why_unguarded = _guards(encounter, plan, target)
    return Blow(
        attacker.id,
        target.id,
        attack_roll(encounter, plan, target),
        Roll(arms.damage.dice, None, bonuses),
        arms.damage.type,
        stats_of(target).dr // arms.damage.armour_divisor,
        guards,
        why_unguarded,
        halved=0 < arms.half_range <= yards_between(attacker, target),
        contest=option(encounter, "contest_of_skill"),
    )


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
    attack = defending.attack_on(encounter, target, plan.id)
    if attack is None or target.down:
        return (), ""
    if why := defending.why_unseen(target, attack):
        return (), why
    retreat = target.mark(RETREAT, plan.id) is not None
    guards = []
    for mark in defending.paid_against(target, plan.id):
        shift = mark.word == SHIFTING
        kind = DODGE if shift else mark.word
        roll = defending.roll_for(encounter, target, attack, kind, shift=shift, retreat=retreat)
        if mark.value:
            roll = replace(roll, modifiers=(*roll.modifiers, Modifier("GM", mark.value)))
        guards.append(Guard(kind.title(), roll))
    late = not guards and any(kind != RETREAT for kind in defending.answers_to(target, attack))
    return tuple(sorted(guards, key=lambda guard: -guard.roll.target)), "it came too late" if late else ""
