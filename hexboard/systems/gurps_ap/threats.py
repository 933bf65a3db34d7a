"""The attacks that are coming, the defences on offer against each, and booking and paying those defences."""

from fractions import Fraction
from operator import is_not

from msgspec.structs import replace

from hexboard.basics.caching import by_identity
from hexboard.basics.codec import decode
from hexboard.basics.errors import NoRoute, Refusal
from hexboard.model import Defence, DiceMode, Draft, Encounter, Figure, How, Mark, Order, Plan, Question, Roll, Tone
from hexboard.model.events import QuestionClosed
from hexboard.model.figure_events import Planned, Unmarked
from hexboard.pathing import route_cost
from hexboard.systems.declared import Choice, Threat
from hexboard.systems.gurps import success
from hexboard.systems.gurps.scores import DODGE, is_equipped_to, sees
from hexboard.systems.gurps.sheet import arms_of
from hexboard.systems.gurps.wounds import AIM
from hexboard.systems.gurps_ap import agenda, defending
from hexboard.systems.gurps_ap.attacking import attack_roll
from hexboard.systems.gurps_ap.breaking_off import pause
from hexboard.systems.gurps_ap.defending import Attack
from hexboard.systems.gurps_ap.rules import option
from hexboard.systems.gurps_ap.words import DEFENCES, GUARD, INCOMING, RETREAT
from hexboard.systems.plans import add, reorder
from hexboard.systems.rolls import working

DEFEND = "defend"
NO_DEFENCE = Choice("none", "None")


def announce(draft: Draft, plan: Plan) -> None:
    """An attack has begun: let its target know."""
    attacker, target = draft[plan.order.figure], draft.encounter.figure(plan.order.target)
    if target:
        seen = sees(draft.encounter.board, target, attacker)
        draft.mark(target.id, Mark(INCOMING, plan.id, int(seen), other=attacker.id))


def ask_about(draft: Draft, plan: Plan) -> None:
    """Ask a new attack's target how it will defend, if there is anything to choose."""
    encounter = draft.encounter
    target = encounter.figure(plan.order.target)
    attack = defending.attack_on(encounter, target, plan.id) if target else None
    if not target or not attack or draft.rehearsal or encounter.defence_of(target) is Defence.NONE:
        return
    if encounter.dice_of(target) is not DiceMode.OFF and _open_to(encounter, target, attack):
        draft.ask(target.id, f"{attack.attacker.name} attacks {target.name}", DEFEND, plan.id)


def _open_to(encounter: Encounter, defender: Figure, attack: Attack) -> list[Choice]:
    """For a question. Asking, choosing and checking the answer all need these, and no figure changes in between."""
    known, grounds = (
        _known_offers(encounter.figures),
        (encounter.now, encounter.board, encounter.settings, encounter.sides, encounter.rules),
    )
    if attack.plan.id not in known or any(map(is_not, known[attack.plan.id][0], grounds)):
        # A retreat is never taken unasked: a figure that always gave ground would never strike back.
        asked = encounter.defence_of(defender) is Defence.ASK
        known[attack.plan.id] = grounds, offers(encounter, defender, attack, retreats=asked)
    return known[attack.plan.id][1]


@by_identity(2)
def _known_offers(figures: object) -> dict[int, tuple[tuple[object, ...], list[Choice]]]:
    return {}


def offers(encounter: Encounter, defender: Figure, attack: Attack, *, retreats: bool = True) -> list[Choice]:
    """The defences that can still be paid in time, the likeliest first and retreats last."""
    if defending.why_defenceless(encounter, defender, attack):
        return []
    found = []
    may_retreat = retreats and not attack.is_missile and not defending.why_not(defender, RETREAT, attack)
    for kind in defending.ROLLED:
        if is_equipped_to(defender, kind) and not defending.why_not(defender, kind, attack):
            for retreat in (False, True) if may_retreat else (False,):
                order = Order(defender.id, kind, retreat=retreat, plan=attack.plan.id)
                if choice := _offer(encounter, defender, attack, order):
                    found.append(choice)
    return sorted(found, key=lambda each: (each.key.endswith(RETREAT), -(each.odds or 0), each.cost))


def _offer(encounter: Encounter, defender: Figure, attack: Attack, order: Order) -> Choice | None:
    try:
        steps = defending.steps_for(encounter, defender, order, with_move=False)
    except NoRoute:
        return None
    plan = Plan(0, order, 0, steps)
    if not defending.in_time(encounter, defender, plan):
        return None
    with_move = defending.splits_with_move(defender, order)
    cost = defending.lead(encounter, defender, plan)
    if with_move:
        cost = route_cost(defending.steps_for(encounter, defender, order, with_move=True))
    shift = order.do == DODGE and not with_move and not order.retreat
    retreat = order.retreat or RETREAT in defending.answers_to(defender, attack)
    roll = defending.roll_for(encounter, defender, attack, order.do, shift=shift, retreat=retreat)
    key = f"{order.do}+{RETREAT}" if order.retreat else order.do
    label = f"{order.do.title()} {roll.target}" + (" + retreat" if order.retreat else "")
    return Choice(key, label, cost, _odds(encounter, defender, attack, roll), working(roll), order)


def _odds(encounter: Encounter, defender: Figure, attack: Attack, roll: Roll) -> Fraction:
    if option(encounter, "contest_of_skill"):
        return success.chance_to_hold(roll.target - attack_roll(encounter, attack.plan, defender).target)
    return success.chance(roll.target)


def choices(encounter: Encounter, question: Question) -> list[Choice]:
    defender = encounter.figures[question.figure]
    attack = defending.attack_on(encounter, defender, decode(question.task.facts, int))
    return [*(_open_to(encounter, defender, attack) if attack else ()), NO_DEFENCE]


def standing_choice(encounter: Encounter, question: Question) -> str | None:
    defence = encounter.defence_of(encounter.figures[question.figure])
    open_to_it = choices(encounter, question) if defence is not Defence.NONE else [NO_DEFENCE]
    return None if defence is Defence.ASK and len(open_to_it) > 1 else open_to_it[0].key


def threats(encounter: Encounter) -> list[Threat]:
    asked = {decode(each.task.facts, int): each.id for each in encounter.questions if each.task.kind == DEFEND}
    found = []
    for defender in encounter.figures.values():
        for attack in defending.attacks_on(encounter, defender):
            open_to_it = offers(encounter, defender, attack)
            question = asked.get(attack.plan.id)
            why_none = defending.why_defenceless(encounter, defender, attack) or "no time for a defence"
            found.append(
                Threat(
                    attack.attacker.id,
                    defender.id,
                    attack.lands,
                    arms_of(attack.attacker, attack.plan.order.weapon).name,
                    tuple(defending.answers_to(defender, attack)),
                    (*open_to_it, NO_DEFENCE) if question else tuple(open_to_it),
                    "" if open_to_it else why_none,
                    question,
                )
            )
    return sorted(found, key=lambda threat: (threat.question is None, threat.lands))


def book(draft: Draft, order: Order) -> None:
    """Promise a defence against one attack. It begins as late as it can."""
    encounter, defender = draft.encounter, draft[order.figure]
    attack = defending.attack_on(encounter, defender, order.plan)
    if attack is None:
        raise Refusal(f"that attack on {defender.name} is no longer under way")
    if why := defending.why_defenceless(encounter, defender, attack) or defending.why_not(defender, order.do, attack):
        raise Refusal(f"no {order.do}: {why}")
    try:
        steps = defending.steps_for(encounter, defender, order, with_move=False)
    except NoRoute as error:
        raise Refusal(f"{defender.name} cannot retreat: {error}") from None
    plan = Plan(draft.next_id(), replace(order, how=How.PAUSE), draft.next_id(), steps)
    if not defending.in_time(encounter, defender, plan):
        raise Refusal(f"a defence must be paid by the time the blow lands, and this {order.do} would be late")
    draft.emit(Planned(defender.id, plan, 0, booked=True))
    _close_question(draft, attack.plan.id)


def start(draft: Draft, plan: Plan) -> None:
    """The time has come for a booked defence."""
    agenda.remove(draft, plan)
    encounter, defender, order = draft.encounter, draft[plan.order.figure], plan.order
    attack = defending.attack_on(encounter, defender, order.plan)
    why = defending.why_defenceless(encounter, defender)
    if (
        attack
        and not why
        and draft.now + defending.lead(encounter, defender, plan) / defender.tempo.rate > attack.lands
    ):
        why = "it would come too late"
    if why:
        draft.log(defender, f"{defender.name} cannot {order.do}: {why}")
    elif busy := defending.committed(defender):
        last = max(n for n, other in enumerate(defender.plans[:12]) if other.group == busy[-1].group)
        add(draft, order, (), last + 1)
    elif defending.splits_with_move(defender, order):
        add(draft, order, (), 1, defender.plans[0].group)
    else:
        add(draft, order, (), pause(draft, defender.id))


def prepare(draft: Draft, plan: Plan) -> Plan:
    """Price a defence as it begins, and settle which attack it answers."""
    if plan.steps:
        return plan
    encounter, defender, order = draft.encounter, draft[plan.order.figure], plan.order
    if order.plan is None:
        attacks = [
            attack
            for attack in defending.attacks_on(encounter, defender)
            if order.target in (None, attack.attacker.id) and not defending.why_not(defender, order.do, attack)
        ]
        # The soonest that has no answer yet; failing that, the soonest.
        attacks.sort(key=lambda attack: any(defending.answers_to(defender, attack)))
        order = replace(order, plan=attacks[0].plan.id if attacks else None)
    with_move = any(other.id != plan.id and agenda.is_moving(other) for other in agenda.under_way(defender))
    try:
        steps = defending.steps_for(encounter, defender, order, with_move=with_move)
    except NoRoute as error:
        draft.log(defender, f"{defender.name} cannot retreat: {error}", tone=Tone.ALERT)
        order = replace(order, retreat=False)
        steps = () if order.do == RETREAT else defending.steps_for(encounter, defender, order, with_move=with_move)
    return agenda.restep(draft, plan, steps, order)


def note_retreat(draft: Draft, plan: Plan, before: Figure) -> None:
    """The blow still reaches, so it is judged against the hex that was left."""
    if draft[before.id].at != before.at and defending.attack_on(draft.encounter, before, plan.order.plan):
        draft.mark(before.id, Mark(RETREAT, plan.order.plan or 0, at=before.at))


def paid(draft: Draft, plan: Plan) -> None:
    defender, order = draft[plan.order.figure], plan.order
    draft.unmark(defender.id, AIM)
    if attack := defending.attack_on(draft.encounter, defender, order.plan):
        name = f"{GUARD}{len(defending.paid_against(defender, attack.plan.id))}"
        draft.mark(defender.id, Mark(name, attack.plan.id, order.modifier, agenda.current_kind(plan)))
        draft.log(defender, f"{defender.name} is set to {order.do} {attack.attacker.name}'s attack")
    else:
        draft.log(defender, f"{defender.name}'s {order.do} meets no attack")
    agenda.end(draft, plan)


def forget_ended_attacks(draft: Draft, defender: Figure) -> None:
    for mark in list(defender.marks_named(INCOMING)):
        if not defending.attack_on(draft.encounter, defender, mark.ref):
            about_it = [mark, *defending.paid_against(defender, mark.ref), defender.mark(RETREAT, mark.ref)]
            draft.emit(*(Unmarked(defender.id, each.name, each.ref) for each in about_it if each))
            _close_question(draft, mark.ref)
            for plan in (*defender.booked, *defender.plans[:12]):
                if plan.order.do in DEFENCES and plan.order.plan == mark.ref:
                    if plan.progress.start is None:
                        agenda.remove(draft, plan)
                    else:
                        # A repeated attack keeps its plan, and a late defence must not count against the next.
                        reorder(draft, plan, replace(plan.order, plan=0))


def _close_question(draft: Draft, attack: int) -> None:
    for question in draft.encounter.questions:
        if question.task.kind == DEFEND and decode(question.task.facts, int) == attack:
            draft.emit(QuestionClosed(question.id))
