"""The defences that a figure's last manoeuvre allows. They are chosen once an attack is on target."""

from msgspec.structs import replace

from hexboard.basics.errors import NoRoute
from hexboard.geometry import Arc
from hexboard.model import Draft, Encounter, Figure, Order, Pose, Posture, Roll
from hexboard.systems.declared import Choice
from hexboard.systems.gurps.combat import blows, scores, success, wounds
from hexboard.systems.gurps.combat.blows import Blow, Guard
from hexboard.systems.gurps.combat.defences import arc_of_attack, defence_label, defence_roll, step_away, why_useless
from hexboard.systems.gurps.combat.marks import Aim, Feinted
from hexboard.systems.gurps.combat.params import DefenceParams, retreats
from hexboard.systems.gurps.combat.scores import BLOCK, DODGE, PARRY
from hexboard.systems.gurps.turns import movement
from hexboard.systems.gurps.turns.initiative import has_combat_reflexes
from hexboard.systems.gurps.turns.marks import AllOutDefence, Frozen, Manoeuvre
from hexboard.systems.gurps.turns.names import ALL_OUT, DEFENCES, DOUBLE, MOVE_AND_ATTACK, RETREAT
from hexboard.systems.gurps.turns.rules import rules_of
from hexboard.systems.kit.crowds import crowd_now, walker_for
from hexboard.systems.kit.rolls import working
from hexboard.systems.kit.targets import present
from hexboard.systems.turns import state
from hexboard.systems.turns.triggers import Trigger, choice


class Attacked(Trigger, frozen=True, tag="gurps-turns.attacked"):
    blow: Blow
    rolled: bool  # with the dice off a defence is only noted


def offer_defences(draft: Draft, blow: Blow, *, rolled: bool) -> None:
    if present(draft, blow.attacker, blow.target):
        prompt = f"{draft[blow.attacker].name} attacks {draft[blow.target].name}"
        draft.put_off(Attacked(blow.target, blow.attacker, prompt, blow, rolled))


def arc_of(defender: Figure, attacker: Figure) -> Arc:
    turn = attacker.mark(Manoeuvre)
    return arc_of_attack(defender, attacker, turn.start if turn else None)


def allowed(encounter: Encounter, figure: Figure) -> list[str]:
    """The defences that its manoeuvre, its gear and the turn so far leave it. An order overrules its gear."""
    did = manoeuvre_of(figure)
    if did == ALL_OUT or figure.down or (figure.mark(Frozen) and not has_combat_reflexes(figure)):
        return []
    spent = {PARRY: did == MOVE_AND_ATTACK, BLOCK: state.uses(figure, BLOCK) >= rules_of(encounter).defence.blocks}
    ordered = [plan.order.do for plan in figure.booked]
    return [
        kind for kind in DEFENCES if (kind in ordered or scores.is_equipped_to(figure, kind)) and not spent.get(kind)
    ]


def manoeuvre_of(figure: Figure) -> str:
    mark = figure.mark(Manoeuvre)
    return mark.did if mark else ""


def choices(encounter: Encounter, trigger: Attacked) -> list[Choice]:
    """The likeliest first, and retreats last, so that none is taken unasked."""
    figure, attacker = encounter.figures[trigger.reactor], encounter.figures[trigger.provoker]
    may_retreat = not trigger.blow.is_missile and _retreat(encounter, figure, attacker)
    found = []
    for retreat in (False, True) if may_retreat else (False,):
        order = Order(figure.id, DODGE, params=DefenceParams(retreat))
        for kind, roll in _rolls(encounter, trigger.blow, order).items():
            label, odds = defence_label(kind, roll, retreat=retreat), success.chance(roll.target)
            way = RETREAT if retreat else ""
            offered = choice(replace(order, do=kind), label, odds=odds, detail=working(roll), way=way)
            found.append(replace(offered, retreats=retreat))
    return found


def defend(draft: Draft, trigger: Attacked, order: Order | None) -> None:
    figure = draft[trigger.reactor]
    guards = _guards(draft.encounter, trigger.blow, order) if order else ()
    if order:
        draft.unmark(figure.id, Aim)
        if retreats(order) and (pose := _retreat(draft.encounter, figure, draft[trigger.provoker])):
            state.use(draft, figure.id, RETREAT)
            draft.place(figure.id, pose)
            draft.log(figure, f"{figure.name} retreats to {draft.encounter.board.layout.label(pose.at)}")
    if trigger.rolled:
        blows.go_on(draft, replace(trigger.blow, guards=guards))
    elif order:
        state.use(draft, figure.id, order.do)
        draft.log(figure, f"{figure.name} meets it with a {order.do}")


def _guards(encounter: Encounter, blow: Blow, order: Order) -> tuple[Guard, ...]:
    figure, attacker, kinds = encounter.figures[blow.target], encounter.figures[blow.attacker], [order.do]
    if (all_out := figure.mark(AllOutDefence)) and all_out.variant == DOUBLE:
        kinds += [kind for kind in _rolls(encounter, blow, order) if kind != order.do][:1]
    return tuple(Guard(kind, _roll(encounter, figure, attacker, kind, order)) for kind in kinds)


def _rolls(encounter: Encounter, blow: Blow, order: Order) -> dict[str, Roll]:
    """For each defence that is open, the likeliest first, with the order's retreat and modifier."""
    if blow.why_unguarded:
        return {}
    figure, attacker = encounter.figures[blow.target], encounter.figures[blow.attacker]
    kinds = (kind for kind in allowed(encounter, figure) if not why_useless(kind, is_missile=blow.is_missile))
    rolls = ((kind, _roll(encounter, figure, attacker, kind, order)) for kind in kinds)
    return dict(sorted(rolls, key=lambda each: -each[1].target))


def _roll(encounter: Encounter, figure: Figure, attacker: Figure, kind: str, order: Order) -> Roll:
    rules, all_out, feint = rules_of(encounter), figure.mark(AllOutDefence), figure.mark(Feinted, attacker.id)
    only_frozen = figure.mark(Frozen) and not wounds.is_stunned(figure)
    return defence_roll(
        encounter,
        figure,
        kind,
        arc_of(figure, attacker),
        ("stunned", rules.blows.stunned_defence if only_frozen else 0),
        ("all-out", rules.manoeuvres.all_out_defense if all_out and all_out.variant == kind else 0),
        ("further parry", rules.defence.further_parry * state.uses(figure, PARRY) if kind == PARRY else 0),
        ("feinted", -feint.margin if feint else 0),
        ("GM", order.modifier),
        retreat=retreats(order),
    )


def _is_dazed(figure: Figure) -> bool:
    return wounds.is_stunned(figure) or figure.mark(Frozen) is not None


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
