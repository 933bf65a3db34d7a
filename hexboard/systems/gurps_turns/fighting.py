"""Attacks and feints: whether they reach, and the scores that their rolls need."""

from msgspec.structs import replace

from hexboard.geometry import Arc
from hexboard.model import Draft, Encounter, Figure, Modifier, Order, Roll
from hexboard.systems.crowds import yards_between
from hexboard.systems.gurps import blows, scores, success, wounds
from hexboard.systems.gurps.blows import Blow
from hexboard.systems.gurps.contests import CONTEST, FEINTED, Contest
from hexboard.systems.gurps.readying import shots_left, use_shot
from hexboard.systems.gurps.sheet import arms_of, stats_of
from hexboard.systems.gurps_turns import defending
from hexboard.systems.gurps_turns.rules import (
    ALL_OUT,
    EVALUATE,
    FEINT,
    MANOEUVRE,
    MOVE_AND_ATTACK,
    rules_of,
)
from hexboard.systems.turns import state
from hexboard.systems.turns.arms import modifiers


def why_out_of_reach(encounter: Encounter, figure: Figure, foe: Figure, weapon: str | None = None) -> str | None:
    return scores.why_cannot_strike(encounter.board, arms_of(figure, weapon), figure, foe)


def attack(draft: Draft, figure: Figure, order: Order) -> None:
    encounter, arms, target = draft.encounter, arms_of(figure, order.weapon), draft.encounter.figure(order.target)
    what = FEINT if order.do == FEINT else "attack"
    if arms.range and order.do != FEINT:
        if not shots_left(figure, arms):
            draft.log(figure, f"{figure.name} cannot shoot: the {arms.name} is not loaded")
            return
        use_shot(draft, figure, arms)
    draft.unmark(figure.id, wounds.AIM)
    for other in encounter.figures if order.do == FEINT else ():
        draft.unmark(other, FEINTED, figure.id)
    if target is None:
        draft.log(figure, f"{figure.name}'s {what} is made, at no target")
    elif why := why_out_of_reach(encounter, figure, target, order.weapon):
        draft.log(figure, f"{figure.name}'s {what} misses {target.name}: {why}")
    elif not state.rolling(draft, figure, target):
        draft.log(figure, f"{figure.name}'s {what} reaches {target.name}")
        if order.do != FEINT:
            defending.offer_defences(draft, _blow(encounter, figure, target, order), rolled=False)
    elif order.do == FEINT:
        best = scores.best_combat_score(target)
        roll = _attack_roll(encounter, figure, target, order)
        draft.put_off(CONTEST, Contest(FEINT, figure.id, target.id, roll, success.against(best.reason, best.value)))
    else:
        draft.put_off(blows.BLOW, _blow(encounter, figure, target, order))


def _attack_roll(encounter: Encounter, figure: Figure, target: Figure, order: Order) -> Roll:
    rules, arms = rules_of(encounter), arms_of(figure, order.weapon)
    aim, study, moving = figure.mark(wounds.AIM), figure.mark(EVALUATE), order.do == MOVE_AND_ATTACK
    named = [
        ("shock", wounds.shock(rules.blows, figure)),
        ("all-out", rules.manoeuvres.all_out_skill * (order.do == ALL_OUT and order.variant != "damage")),
        ("size", scores.size_modifier(arms, figure, target)),
        ("moving", rules.manoeuvres.move_and_attack * moving),
    ]
    if arms.range:
        aimed = (
            aim and aim.other in (None, target.id) and arms.accuracy + min(aim.value - 1, rules.manoeuvres.further_aims)
        )
        yards = yards_between(figure, target)
        named += [(f"{yards} yards", rules.blows.range_modifier(yards)), ("aim", 0 if moving else aimed or 0)]
        named.append(("cover", -encounter.board.terrain_at(target.at).cover))
    else:
        named.append((figure.posture, rules.postures.of(figure.posture).attack))
        named.append(("evaluate", study.value if study and study.other == target.id else 0))
    roll = success.against(arms.name, arms.skill, *named, (order.note or "GM", order.modifier))
    cap = rules.manoeuvres.move_and_attack_most
    over = roll.target - cap if moving else 0
    return replace(roll, modifiers=(*roll.modifiers, Modifier(f"no more than {cap}", -over))) if over > 0 else roll


def _blow(encounter: Encounter, figure: Figure, target: Figure, order: Order) -> Blow:
    arms, strong = arms_of(figure, order.weapon), order.do == ALL_OUT and order.variant == "damage"
    behind = target.at.arc_of(figure.at, target.facing) is Arc.BACK and not _came_from_view(figure, target)
    return Blow(
        figure.id,
        target.id,
        _attack_roll(encounter, figure, target, order),
        Roll(arms.damage.dice, None, modifiers(("all-out", rules_of(encounter).manoeuvres.all_out_damage * strong))),
        arms.damage.type,
        stats_of(target).dr // arms.damage.armour_divisor,
        why_unguarded="the attacker is hidden" if figure.hidden else "it comes from behind" if behind else "",
        guards_unchosen=True,
        is_missile=arms.range > 0,
        halved=0 < arms.half_range <= yards_between(figure, target),
    )


def _came_from_view(figure: Figure, target: Figure) -> bool:
    turn = figure.mark(MANOEUVRE)
    return bool(turn and turn.at and target.at.arc_of(turn.at, target.facing) is not Arc.BACK)
