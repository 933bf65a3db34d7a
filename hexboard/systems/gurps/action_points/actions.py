"""The actions that are neither moves, attacks nor defences: what each takes, and what it does once paid."""

import math
from fractions import Fraction

from msgspec.structs import replace

from hexboard.model import Draft, Encounter, Figure, Order, Plan, Step, counter
from hexboard.model.figure_events import Changed
from hexboard.systems.gurps.action_points import agenda
from hexboard.systems.gurps.action_points.ap_ledger import bar_label
from hexboard.systems.gurps.action_points.marks import CannotAbort, HoldingOut
from hexboard.systems.gurps.action_points.movement.costs import move_ratio
from hexboard.systems.gurps.action_points.names import (
    AIM,
    CONCENTRATE,
    ENGAGE,
    HOLD_OUT,
    HOSTS,
    OTHER,
    OVERHEADS,
    POSTURE,
    READY,
    TAKE,
    WAIT,
)
from hexboard.systems.gurps.action_points.params import TakeParams
from hexboard.systems.gurps.action_points.rules import option, rules_of
from hexboard.systems.gurps.combat import readiness, wounds
from hexboard.systems.gurps.combat.params import ConcentrationParams, DurationParams, WeaponParams
from hexboard.systems.gurps.combat.scores import altered_time_rate
from hexboard.systems.gurps.combat.sheet import arms_of
from hexboard.systems.kit.crowds import adjacent
from hexboard.systems.kit.params import points_of
from hexboard.systems.kit.plans import reprice

# Counters: the latest Turn in which concentration ended, and how many times it did
_CONCENTRATION_TURN, _CONCENTRATION_COUNT = counter("concentration-turn"), counter("concentration-count")


def steps_for(encounter: Encounter, figure: Figure, order: Order) -> tuple[Step, ...]:
    if order.do in (WAIT, OTHER):
        cost = points_of(order)
    else:
        cost = rules_of(encounter).cost(order.do) * (move_ratio(encounter, figure) if order.do == POSTURE else 1)
    count = order.of(DurationParams).turns
    return agenda.with_extra([Step(order.do, cost)] * count, order.extra_ap)


def price_change_of_position(draft: Draft, plan: Plan) -> Plan:
    """It is cheap beside certain actions, which then cannot be aborted."""
    figure, rules = draft[plan.order.figure], rules_of(draft.encounter)
    if any(mark.change == plan.id for mark in figure.marks_of(CannotAbort)):
        return plan
    beside = [other for other in agenda.under_way(figure) if other.id != plan.id]
    paused = [other for other in agenda.started(figure) if other.progress.begun and other.group != plan.group]
    host = next((other for other in (*beside, *paused) if agenda.current_kind(other) in HOSTS), None)
    if host:
        draft.mark(figure.id, CannotAbort(host.id, plan.id))
    elif plan.progress.begun:
        return plan
    cost = (rules.position.combined_ap if host else rules.cost(POSTURE)) * move_ratio(draft.encounter, figure)
    return reprice(draft, plan, agenda.with_extra([Step(POSTURE, cost)], plan.steps[-1].extra))


def concentration_must_wait(encounter: Encounter, figure: Figure, plan: Plan) -> Fraction | None:
    """When it may begin, if it would be one too many to finish in its Turn. It then ends 1 AP into the next."""
    if option(encounter, "cinematic_concentration"):
        return None
    ends = agenda.next_effect(figure, plan)
    turn = math.ceil(ends)
    count = _concentrations_in(figure, turn)
    for other in agenda.under_way(figure):
        if other.id != plan.id and other.progress.begun and other.order.do == CONCENTRATE:
            count += math.ceil(agenda.next_effect(figure, other)) == turn
    if count <= altered_time_rate(encounter, figure):
        return None
    return encounter.now + turn + 1 / figure.tempo.rate - ends


def finish(draft: Draft, plan: Plan) -> None:
    figure, order, kind = draft[plan.order.figure], plan.order, agenda.current_kind(plan)
    label = bar_label(rules_of(draft.encounter), plan)
    plan = agenda.step_done(draft, plan)
    if plan.step is None and order.do != ENGAGE:
        agenda.end(draft, plan)
    if kind == CONCENTRATE:
        _concentrate(draft, figure, plan, label)
    elif effect := _EFFECTS.get(kind):
        draft.log(figure, f"{figure.name} {effect(draft, figure, order)}")
    elif kind not in (WAIT, *OVERHEADS):
        draft.log(figure, f"{figure.name} finishes: {label}")


def _concentrations_in(figure: Figure, turn: int) -> int:
    return int(figure.counters.get(_CONCENTRATION_COUNT, 0)) if figure.counters.get(_CONCENTRATION_TURN) == turn else 0


def _concentrate(draft: Draft, figure: Figure, plan: Plan, label: str) -> None:
    turn = math.ceil(draft.now)
    count = _concentrations_in(figure, turn)
    draft.count(figure.id, _CONCENTRATION_TURN, turn)
    draft.count(figure.id, _CONCENTRATION_COUNT, count + 1)
    if plan.step is None:
        draft.log(figure, f"{figure.name} finishes {label if plan.order.label else 'concentrating'}")
        if fp := plan.order.of(ConcentrationParams).fp:
            wounds.tire(draft, rules_of(draft.encounter).blows, figure.id, fp, label)


def _hold_out(draft: Draft, figure: Figure, order: Order) -> str:
    item, other = (
        order.of(WeaponParams).weapon or order.label or arms_of(figure).name,
        draft.encounter.figure(order.target),
    )
    if other and not adjacent(figure, other):
        return f"cannot hold out {item}: {other.name} is not within a hex"
    draft.mark(figure.id, HoldingOut(item))
    return f"holds out {item}" + (f" to {other.name}" if other else "")


def _take(draft: Draft, figure: Figure, order: Order) -> str:
    giver, wanted = draft.encounter.figure(order.target), order.of(TakeParams).weapon
    if not (adjacent(figure, giver) if giver else figure.at.distance(order.to or figure.at) <= 1):
        return "cannot take anything: it is not within a hex"
    if giver is None:
        if wanted:
            draft.emit(Changed(figure.id, in_hand=wanted))
        return f"takes {wanted or order.label or 'an item'}"
    held = giver.mark(HoldingOut)
    if held is None and not giver.down:
        return f"cannot take anything: {giver.name} is holding nothing out"
    item = held.item if held else wanted or arms_of(giver).name
    draft.unmark(giver.id, HoldingOut)
    if weapon := next((weapon for weapon in giver.sheet.weapons if weapon.name == item), None):
        left = tuple(other for other in giver.sheet.weapons if other is not weapon)
        draft.emit(Changed(giver.id, sheet=replace(giver.sheet, weapons=left)))
        # Skill belongs to the wielder: one who knows a weapon of this name keeps it, and anyone else has DX.
        if all(own.name != item for own in figure.sheet.weapons):
            scores = {key: value for key, value in weapon.scores.items() if key not in ("skill", "parry")}
            weapons = (*figure.sheet.weapons, replace(weapon, scores=scores))
            draft.emit(Changed(figure.id, sheet=replace(figure.sheet, weapons=weapons)))
        draft.emit(Changed(figure.id, in_hand=item))
    return f"takes {item} from {giver.name}"


_EFFECTS = {
    READY: readiness.ready,
    AIM: readiness.aim,
    POSTURE: readiness.change_position,
    HOLD_OUT: _hold_out,
    TAKE: _take,
}
