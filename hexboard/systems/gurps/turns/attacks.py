"""Attacks and feints: whether they reach, and what the manoeuvre adds to them."""

from msgspec.structs import replace

from hexboard.model import Draft, Encounter, Figure, Order
from hexboard.pathing import Goal
from hexboard.systems.gurps.combat import attacks, scores
from hexboard.systems.gurps.combat.attacks import Attack
from hexboard.systems.gurps.combat.blows import Blow
from hexboard.systems.gurps.combat.defences import why_unseen
from hexboard.systems.gurps.combat.marks import Aim, Feinted
from hexboard.systems.gurps.combat.params import arms_in
from hexboard.systems.gurps.combat.sheet import arms_of
from hexboard.systems.gurps.turns import defences
from hexboard.systems.gurps.turns.marks import Evaluating
from hexboard.systems.gurps.turns.names import FEINT, MOVE_AND_ATTACK
from hexboard.systems.gurps.turns.rules import rules_of
from hexboard.systems.kit.rolls import rolling
from hexboard.systems.kit.scores import Named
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
    encounter, arms, target = draft.encounter, arms_in(figure, order), draft.encounter.figure(order.target)
    is_feint = order.do == FEINT
    draft.unmark(figure.id, Aim)
    if is_feint:
        end_feints_by(draft, figure)
    if not attacks.deliver(draft, figure, target, arms, is_feint=is_feint) or target is None:
        return
    if not rolling(draft, figure, target):
        draft.log(figure, f"{figure.name}'s {attacks.called(arms, is_feint=is_feint)} reaches {target.name}")
        if not is_feint:
            defences.offer_defences(draft, _blow(encounter, figure, target, order), rolled=False)
    elif is_feint:
        draft.put_off(attacks.feint_of(encounter, _attack(encounter, figure, target, order)))
    else:
        draft.put_off(_blow(encounter, figure, target, order))


def end_feints_by(draft: Draft, figure: Figure) -> None:
    for other in draft.encounter.figures:
        draft.unmark(other, Feinted, figure.id)


def _attack(encounter: Encounter, figure: Figure, target: Figure, order: Order) -> Attack:
    rules, study, to_hit = rules_of(encounter).manoeuvres, figure.mark(Evaluating), tuple[Named, ...]()
    if study and study.other == target.id and not arms_in(figure, order).range:
        to_hit = (("evaluate", study.bonus),)
    if order.do != MOVE_AND_ATTACK:
        return Attack(figure, target, order, to_hit)
    to_hit += (("moving", rules.move_and_attack),)
    return Attack(figure, target, order, to_hit, most_skill=rules.move_and_attack_most, keeps_aim=False)


def _blow(encounter: Encounter, figure: Figure, target: Figure, order: Order) -> Blow:
    blow = attacks.blow_of(encounter, _attack(encounter, figure, target, order))
    return replace(blow, why_unguarded=why_unseen(figure, defences.arc_of(target, figure)), guards_unchosen=True)
