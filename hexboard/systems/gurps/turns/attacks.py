"""Attacks and feints: whether they reach, and the scores that their rolls need."""

from msgspec.structs import replace

from hexboard.geometry import Arc
from hexboard.model import Draft, Encounter, Figure, Modifier, Order, Roll
from hexboard.pathing import Goal
from hexboard.systems.gurps.combat import attacks, scores, success, wounds
from hexboard.systems.gurps.combat.blows import BLOW, Blow
from hexboard.systems.gurps.combat.contests import CONTEST, FEINTED
from hexboard.systems.gurps.combat.readiness import aim_bonus
from hexboard.systems.gurps.combat.sheet import arms_of
from hexboard.systems.gurps.turns import defences
from hexboard.systems.gurps.turns.names import ALL_OUT, EVALUATE, FEINT, MANOEUVRE, MOVE_AND_ATTACK
from hexboard.systems.gurps.turns.rules import rules_of
from hexboard.systems.kit.rolls import modifiers, rolling
from hexboard.systems.turns.reach import striking_places


def why_out_of_reach(encounter: Encounter, figure: Figure, foe: Figure, weapon: str | None = None) -> str | None:
    return scores.why_cannot_strike(encounter.board, arms_of(figure, weapon), figure, foe)


def melee_reach(figure: Figure) -> frozenset[int]:
    return frozenset() if arms_of(figure).range else arms_of(figure).reach


def places_to_strike(encounter: Encounter, figure: Figure, foe: Figure) -> Goal:
    return striking_places(
        encounter.board, figure, foe, melee_reach(figure), lambda placed: why_out_of_reach(encounter, placed, foe)
    )


def attack(draft: Draft, figure: Figure, order: Order) -> None:
    encounter, arms, target = draft.encounter, arms_of(figure, order.weapon), draft.encounter.figure(order.target)
    is_feint = order.do == FEINT
    draft.unmark(figure.id, wounds.AIM)
    for other in encounter.figures if is_feint else ():
        draft.unmark(other, FEINTED, figure.id)
    if not attacks.deliver(draft, figure, target, arms, is_feint=is_feint) or target is None:
        return
    if not rolling(draft, figure, target):
        draft.log(figure, f"{figure.name}'s {attacks.called(arms, is_feint=is_feint)} reaches {target.name}")
        if not is_feint:
            defences.offer_defences(draft, _blow(encounter, figure, target, order), rolled=False)
    elif is_feint:
        draft.put_off(CONTEST, attacks.feint(figure, target, _attack_roll(encounter, figure, target, order)))
    else:
        draft.put_off(BLOW, _blow(encounter, figure, target, order))


def _attack_roll(encounter: Encounter, figure: Figure, target: Figure, order: Order) -> Roll:
    rules, arms, moving = rules_of(encounter), arms_of(figure, order.weapon), order.do == MOVE_AND_ATTACK
    named = [
        ("shock", wounds.shock(rules.blows, figure)),
        ("all-out", rules.manoeuvres.all_out_skill * (order.do == ALL_OUT and order.variant != "damage")),
        ("size", scores.size_modifier(arms, figure, target)),
        ("moving", rules.manoeuvres.move_and_attack * moving),
    ]
    if arms.range:
        aim = 0 if moving else aim_bonus(figure, target, arms, rules.manoeuvres.further_aims)
        named += attacks.for_a_shot(encounter, rules.blows, figure, target, aim)
    else:
        study = figure.mark(EVALUATE)
        named.append((figure.posture, rules.postures[figure.posture].attack))
        named.append(("evaluate", study.value if study and study.other == target.id else 0))
    roll = success.against(arms.name, arms.skill, *named, (order.note or "GM", order.modifier))
    cap = rules.manoeuvres.move_and_attack_most
    over = roll.target - cap if moving else 0
    return replace(roll, modifiers=(*roll.modifiers, Modifier(f"no more than {cap}", -over))) if over > 0 else roll


def _blow(encounter: Encounter, figure: Figure, target: Figure, order: Order) -> Blow:
    strong = order.do == ALL_OUT and order.variant == "damage"
    to_damage = modifiers(("all-out", rules_of(encounter).manoeuvres.all_out_damage * strong))
    roll = _attack_roll(encounter, figure, target, order)
    blow = attacks.unguarded_blow(figure, target, arms_of(figure, order.weapon), roll, to_damage)
    return replace(blow, why_unguarded=_why_unseen(figure, target), guards_unchosen=True)


def _why_unseen(figure: Figure, target: Figure) -> str:
    """One who began its turn in the target's view can be defended against even from behind."""
    if figure.hidden:
        return "the attacker is hidden"
    turn = figure.mark(MANOEUVRE)
    places = (figure.at, turn.at) if turn and turn.at else (figure.at,)
    return "it comes from behind" if all(target.at.arc_of(at, target.facing) is Arc.BACK for at in places) else ""
