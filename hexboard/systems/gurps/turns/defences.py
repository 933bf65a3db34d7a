"""The defences that a figure's last manoeuvre allows. They are chosen once an attack is on target."""

from msgspec import Struct
from msgspec.structs import replace

from hexboard.basics.codec import decode, pack
from hexboard.basics.errors import NoRoute
from hexboard.basics.exact import amount
from hexboard.geometry import Arc
from hexboard.model import Draft, Encounter, Figure, Order, Pose, Posture, Reply, Roll, Task
from hexboard.systems.declared import Choice
from hexboard.systems.gurps.combat import blows, scores, success, wounds
from hexboard.systems.gurps.combat.blows import Blow, Guard
from hexboard.systems.gurps.combat.contests import FEINTED
from hexboard.systems.gurps.combat.retreats import step_away
from hexboard.systems.gurps.combat.scores import BLOCK, DODGE, PARRY
from hexboard.systems.gurps.turns import movement
from hexboard.systems.gurps.turns.names import (
    ALL_OUT,
    DEFENCES,
    DOUBLE,
    FROZEN,
    GUARD,
    MANOEUVRE,
    MOVE_AND_ATTACK,
    RETREAT,
)
from hexboard.systems.gurps.turns.rules import rules_of
from hexboard.systems.kit.crowds import crowd_now, walker_for
from hexboard.systems.kit.rolls import working
from hexboard.systems.kit.targets import present
from hexboard.systems.turns import state
from hexboard.systems.turns.triggers import ATTACKED, Trigger, choice, provoke


class Incoming(Struct, frozen=True):
    blow: Blow
    rolled: bool  # with the dice off a defence is only noted


def on_target(draft: Draft, task: Task) -> None:
    blow = decode(task.facts, Blow)
    if present(draft, blow.attacker, blow.target):
        offer_defences(draft, blow, rolled=True)


def offer_defences(draft: Draft, blow: Blow, *, rolled: bool) -> None:
    prompt = f"{draft[blow.attacker].name} attacks {draft[blow.target].name}"
    provoke(draft, Trigger(ATTACKED, blow.target, blow.attacker, prompt, pack(Incoming(blow, rolled))))


def allowed(encounter: Encounter, figure: Figure) -> list[str]:
    """The defences that its manoeuvre, its gear and the turn so far leave it. An order overrules its gear."""
    did = manoeuvre_of(figure)
    if did == ALL_OUT or figure.down or (state.effect(figure, FROZEN) and not state.score(figure, "combat_reflexes")):
        return []
    spent = {PARRY: did == MOVE_AND_ATTACK, BLOCK: state.uses(figure, BLOCK) >= rules_of(encounter).defence.blocks}
    ordered = [plan.order.do for plan in figure.booked]
    return [
        kind for kind in DEFENCES if (kind in ordered or scores.is_equipped_to(figure, kind)) and not spent.get(kind)
    ]


def manoeuvre_of(figure: Figure) -> str:
    mark = figure.mark(MANOEUVRE)
    return mark.word if mark else ""


def choices(encounter: Encounter, trigger: Trigger) -> list[Choice]:
    """The likeliest first, and retreats last, so that none is taken unasked."""
    figure, attacker = encounter.figures[trigger.reactor], encounter.figures[trigger.provoker]
    blow = decode(trigger.facts, Incoming).blow
    may_retreat = not blow.is_missile and _retreat(encounter, figure, attacker)
    found = []
    for retreat in (False, True) if may_retreat else (False,):
        for kind, roll in _rolls(encounter, blow, Order(figure.id, DODGE, retreat=retreat)).items():
            order, label = (
                Order(figure.id, kind, retreat=retreat),
                f"{kind.title()} {amount(roll.target)}{' + retreat' * retreat}",
            )
            found.append(choice(order, label, odds=success.chance(roll.target), detail=working(roll)))
    return found


def defend(draft: Draft, trigger: Trigger, order: Order | None) -> None:
    incoming, figure = decode(trigger.facts, Incoming), draft[trigger.reactor]
    guards = _guards(draft.encounter, incoming.blow, order) if order else ()
    if order:
        draft.unmark(figure.id, wounds.AIM)
        if order.retreat and (pose := _retreat(draft.encounter, figure, draft[trigger.provoker])):
            state.use(draft, figure.id, RETREAT)
            draft.place(figure.id, pose)
            draft.log(figure, f"{figure.name} retreats to {draft.encounter.board.layout.label(pose.at)}")
    if incoming.rolled:
        blows.go_on(draft, replace(incoming.blow, guards=guards))
    elif order:
        state.use(draft, figure.id, order.do)
        draft.log(figure, f"{figure.name} meets it with a {order.do}")


def answer(draft: Draft, reply: Reply) -> None:
    """A defence is used up as it is rolled, so the second of two counts only if it is needed."""
    blow = decode(reply.question.task.facts, Blow)
    state.use(draft, blow.target, blow.guards[0].defence)
    blows.answer(draft, rules_of(draft.encounter).blows, reply)


def _guards(encounter: Encounter, blow: Blow, order: Order) -> tuple[Guard, ...]:
    figure, attacker, kinds = encounter.figures[blow.target], encounter.figures[blow.attacker], [order.do]
    if (all_out := figure.mark(GUARD)) and all_out.word == DOUBLE:
        kinds += [kind for kind in _rolls(encounter, blow, order) if kind != order.do][:1]
    return tuple(Guard(kind, _roll(encounter, figure, attacker, kind, order)) for kind in kinds)


def _rolls(encounter: Encounter, blow: Blow, order: Order) -> dict[str, Roll]:
    """For each defence that is open, the likeliest first, with the order's retreat and modifier."""
    if blow.why_unguarded:
        return {}
    figure, attacker = encounter.figures[blow.target], encounter.figures[blow.attacker]
    kinds = (kind for kind in allowed(encounter, figure) if not (kind == PARRY and blow.is_missile))
    rolls = ((kind, _roll(encounter, figure, attacker, kind, order)) for kind in kinds)
    return dict(sorted(rolls, key=lambda each: -each[1].target))


def _roll(encounter: Encounter, figure: Figure, attacker: Figure, kind: str, order: Order) -> Roll:
    rules, all_out, feint = rules_of(encounter), figure.mark(GUARD), figure.mark(FEINTED, attacker.id)
    score = scores.defence_score(rules.blows, figure, kind)
    return success.against(
        score.reason,
        score.value,
        ("from the side", rules.blows.from_the_side * (figure.at.arc_of(attacker.at, figure.facing) is not Arc.FRONT)),
        (figure.posture, rules.postures[figure.posture].defence),
        ("stunned", rules.blows.stunned_defence * _is_dazed(figure)),
        ("all-out", rules.manoeuvres.all_out_defense * bool(all_out and all_out.word == kind)),
        ("further parry", rules.defence.further_parry * state.uses(figure, PARRY) * (kind == PARRY)),
        ("retreat", (rules.defence.retreat_dodge if kind == DODGE else rules.defence.retreat) * order.retreat),
        ("feinted", -feint.value if feint else 0),
        ("GM", order.modifier),
    )


def _is_dazed(figure: Figure) -> bool:
    return wounds.is_stunned(figure) or state.effect(figure, FROZEN) is not None


def _retreat(encounter: Encounter, figure: Figure, attacker: Figure) -> Pose | None:
    """Where a retreat would leave it, if it may make one."""
    busy = state.is_acting(figure) or manoeuvre_of(figure) == MOVE_AND_ATTACK or state.uses(figure, RETREAT)
    if busy or _is_dazed(figure) or figure.posture is Posture.KNEELING:
        return None
    walker = walker_for(encounter, figure, movement.tariff(encounter, figure), crowd_now(encounter, figure))
    try:
        return step_away(walker, attacker).pose
    except NoRoute:
        return None
