"""The attacks that are coming, and the defences on offer against each."""

from fractions import Fraction

from msgspec.structs import astuple, replace

from hexboard.basics.caches import by_identity, same_objects
from hexboard.basics.errors import NoRoute
from hexboard.model import Defence, DiceMode, Draft, Encounter, Figure, Order, Plan, Question, Roll, Task
from hexboard.model.encounter import position_of
from hexboard.model.events import QuestionClosed
from hexboard.pathing import route_cost
from hexboard.sight import sees_ahead
from hexboard.systems.declared import Choice, Threat
from hexboard.systems.gurps.action_points import defences
from hexboard.systems.gurps.action_points.attacks import attack_in
from hexboard.systems.gurps.action_points.defences import IncomingAttack
from hexboard.systems.gurps.action_points.marks import Incoming
from hexboard.systems.gurps.action_points.names import ENGAGE, RETREAT
from hexboard.systems.gurps.action_points.reach import why_short
from hexboard.systems.gurps.action_points.rules import option
from hexboard.systems.gurps.combat import success
from hexboard.systems.gurps.combat.attacks import attack_roll
from hexboard.systems.gurps.combat.defences import defence_label
from hexboard.systems.gurps.combat.params import DefenceParams, arms_in, retreats
from hexboard.systems.gurps.combat.scores import DODGE, is_equipped_to
from hexboard.systems.kit.rolls import working

NO_DEFENCE = Choice("none", "None")


class ChooseDefence(Task, frozen=True, tag="gurps-ap.choose-defence"):
    attack: int  # its plan's id


def _attack_of(question: Question) -> int | None:
    return question.task.attack if isinstance(question.task, ChooseDefence) else None


def announce(draft: Draft, plan: Plan) -> None:
    """An attack has begun: let its target know."""
    attacker, target = draft[plan.order.figure], draft.encounter.figure(plan.order.target)
    if target:
        seen = sees_ahead(draft.encounter, target, attacker)
        draft.mark(target.id, Incoming(plan.id, seen, other=attacker.id))


def ask_about(draft: Draft, plan: Plan) -> None:
    """Ask a new attack's target how it will defend, if there is anything to choose."""
    encounter = draft.encounter
    target = encounter.figure(plan.order.target)
    attack = defences.attack_on(encounter, target, plan.id) if target else None
    if not target or not attack or draft.rehearsal or encounter.defence_of(target) is Defence.NONE:
        return
    if encounter.dice_of(target) is DiceMode.OFF:
        return
    if _open_to(encounter, target, attack):
        short = plan.order.do != ENGAGE and why_short(encounter, attack.attacker, plan)
        warning = f", but as they stand it will miss: {short}" if short else ""
        draft.ask(target.id, f"{attack.attacker.name} attacks {target.name}{warning}", ChooseDefence(plan.id))
    else:
        note_no_time(draft, target, attack)


def note_no_time(draft: Draft, defender: Figure, attack: IncomingAttack) -> None:
    """No defence can be paid before this blow lands. That is the reason only if one would be allowed."""
    if not defences.why_defenceless(draft.encounter, defender, attack):
        draft.mark(defender.id, replace(attack.mark, no_time=True))


def go_undefended(draft: Draft, question: Question) -> None:
    """What was on offer as it was asked may since have gone to meet another blow."""
    encounter, defender = draft.encounter, draft[question.figure]
    attack = defences.attack_on(encounter, defender, _attack_of(question))
    if attack and not _open_to(encounter, defender, attack):
        note_no_time(draft, defender, attack)


def _open_to(encounter: Encounter, defender: Figure, attack: IncomingAttack) -> list[Choice]:
    """For a question. Asking, choosing and checking the answer all need these, in the same position."""
    position, known = position_of(encounter), _known_offers(encounter.figures)
    key = astuple(replace(position, last_id=0))  # asking takes an id, and no offer rests on that
    if attack.plan.id not in known or not same_objects(known[attack.plan.id][0], key):
        # A retreat is never taken unasked: a figure that always gave ground would never strike back.
        asked = position.defence_of(defender) is Defence.ASK
        known[attack.plan.id] = key, offers(position, defender, attack, with_retreats=asked)
    return known[attack.plan.id][1]


@by_identity(2)
def _known_offers(figures: object) -> dict[int, tuple[tuple[object, ...], list[Choice]]]:
    return {}


def offers(
    encounter: Encounter, defender: Figure, attack: IncomingAttack, *, with_retreats: bool = True
) -> list[Choice]:
    """The defences that can still be paid in time, the likeliest first and retreats last."""
    if defences.why_defenceless(encounter, defender, attack):
        return []
    found = []
    may_retreat = with_retreats and not attack.is_missile and not defences.why_not(defender, RETREAT, attack)
    for kind in defences.ROLLED:
        if is_equipped_to(defender, kind) and not defences.why_not(defender, kind, attack):
            for retreat in (False, True) if may_retreat else (False,):
                order = Order(defender.id, kind, params=DefenceParams(retreat), plan=attack.plan.id)
                if choice := _offer(encounter, defender, attack, order):
                    found.append(choice)
    return sorted(found, key=lambda each: (each.retreats, -(each.odds or 0), each.cost))


def _offer(encounter: Encounter, defender: Figure, attack: IncomingAttack, order: Order) -> Choice | None:
    try:
        steps = defences.steps_for(encounter, defender, order, with_move=False)
    except NoRoute:
        return None
    plan = Plan(0, order, 0, steps)
    if not defences.in_time(encounter, defender, plan):
        return None
    with_move = defences.splits_with_move(encounter, defender, order, attack.lands)
    cost = defences.lead(encounter, defender, plan, attack.lands)
    if with_move:
        cost = route_cost(defences.steps_for(encounter, defender, order, with_move=True))
    shift = order.do == DODGE and not with_move and not retreats(order)
    retreat = retreats(order) or RETREAT in defences.answers_to(defender, attack)
    roll = defences.roll_for(encounter, defender, attack, order.do, shift=shift, retreat=retreat)
    key = f"{order.do}+{RETREAT}" if retreats(order) else order.do
    label = defence_label(order.do, roll, retreat=retreats(order))
    return Choice(key, label, cost, _odds(encounter, defender, attack, roll), working(roll), order, retreats(order))


def _odds(encounter: Encounter, defender: Figure, attack: IncomingAttack, roll: Roll) -> Fraction:
    if option(encounter, "contest_of_skill"):
        return success.chance_to_hold(
            roll.target - attack_roll(encounter, attack_in(encounter, attack.plan, defender)).target
        )
    return success.chance(roll.target)


def choices(encounter: Encounter, question: Question) -> list[Choice]:
    defender = encounter.figures[question.figure]
    attack = defences.attack_on(encounter, defender, _attack_of(question))
    return [*(_open_to(encounter, defender, attack) if attack else ()), NO_DEFENCE]


def standing_choice(encounter: Encounter, question: Question) -> str | None:
    defence = encounter.defence_of(encounter.figures[question.figure])
    open_to_it = choices(encounter, question) if defence is not Defence.NONE else [NO_DEFENCE]
    return None if defence is Defence.ASK and len(open_to_it) > 1 else open_to_it[0].key


def threats(encounter: Encounter) -> list[Threat]:
    asked = {_attack_of(each): each.id for each in encounter.questions}
    found = []
    for defender in encounter.figures.values():
        for attack in defences.attacks_on(encounter, defender):
            open_to_it = offers(encounter, defender, attack)
            question = asked.get(attack.plan.id)
            why_none = defences.why_defenceless(encounter, defender, attack) or "no time for a defence"
            found.append(
                Threat(
                    attack.attacker.id,
                    defender.id,
                    attack.lands,
                    arms_in(attack.attacker, attack.plan.order).name,
                    tuple(defences.answers_to(defender, attack)),
                    (*open_to_it, NO_DEFENCE) if question else tuple(open_to_it),
                    "" if open_to_it else why_none,
                    question,
                )
            )
    return sorted(found, key=lambda threat: (threat.question is None, threat.lands))


def close_question(draft: Draft, attack: int) -> None:
    for question in draft.encounter.questions:
        if _attack_of(question) == attack:
            draft.emit(QuestionClosed(question.id))
