"""What the present orders will come to: a rehearsal of just the figures involved, by the real rules."""

import heapq
from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from hexboard.engine.clock import advance, give
from hexboard.engine.watchdog import WatchedDraft
from hexboard.geometry import Hex
from hexboard.model import Encounter, Figure, FigureId, Order, Plan, Pose, Step, Tempo
from hexboard.model.events import Spent
from hexboard.timeline import Span, Timeline

HORIZON = 120  # seconds or rounds
CHASE_HORIZON = 8  # a chase need never end, and each of its steps is a search
_PASSERS_BY = 4
_PLANS_AHEAD = 4


class Forecast(Struct, frozen=True):
    """One figure's future."""

    spans: tuple[Span, ...]
    route: tuple[Step, ...]  # the moves that it will complete
    figure: Figure  # as its last order will leave it
    free: Fraction  # when that will be

    @property
    def first_blow(self) -> Fraction | None:
        return next((span.end for span in self.spans if span.lands), None)


def forecast(encounter: Encounter, figures: Iterable[FigureId], order: Order | None = None) -> dict[FigureId, Forecast]:
    """Rehearse these figures, with one more order if given. Most others stand where their plans end."""
    cast = set(figures)
    scratch = {key: _actor(each) if key in cast else _extra(each) for key, each in encounter.figures.items()}
    crossing = _in_the_way(encounter, cast, order, scratch)
    for key in crossing:  # it may well get there after they have passed
        present = encounter.figures[key]
        scratch[key] = replace(scratch[key], pose=Pose(present.at, present.facing))
    scratch |= {key: _actor(encounter.figures[key]) for key in _passers_by(encounter, cast, order, crossing)}
    stage = replace(encounter, figures=scratch, markers={}, tasks=(), questions=(), timeline=Timeline())
    draft = WatchedDraft(stage, rehearsal=True)
    if order:
        give(draft, replace(order, repeat=False))
    free: dict[FigureId, tuple[Figure, Fraction]] = {}

    routes: dict[FigureId, list[Step]] = defaultdict(list)
    last_seen = dict(draft.encounter.figures)

    def all_done(state: Encounter) -> bool:
        for key in cast - free.keys():
            figure, before = state.figures[key], last_seen[key]
            if figure.pose != before.pose:
                routes[key] += [plan.step for plan in before.plans[:2] if plan.step and plan.step.pose == figure.pose]
            if not figure.plans and not figure.booked:
                free[key] = figure, state.now
            last_seen[key] = figure
        return len(free) == len(cast)

    if not all_done(draft.encounter):
        chasing = any(_is_chasing(draft[key]) for key in cast)
        advance(draft, encounter.now + (CHASE_HORIZON if chasing else HORIZON), all_done)

    spans: dict[FigureId, list[Span]] = defaultdict(list)
    for event in draft.events:
        if isinstance(event, Spent) and event.span.plan is not None:
            spans[event.figure].append(event.span)
    forecasts = {}
    for key in cast:
        figure, time = free.get(key) or (draft[key], draft.now)
        own = tuple(span for span in spans[key] if span.start < time)
        forecasts[key] = Forecast(own, tuple(routes[key]), figure, time)
    return forecasts


def involved(encounter: Encounter, *figures: FigureId) -> set[FigureId]:
    """These figures, and all whose doings their plans follow or answer."""
    found: set[FigureId] = set()
    waiting = list(figures)
    while waiting:
        figure = encounter.figure(waiting.pop())
        if figure and figure.id not in found:
            found.add(figure.id)
            waiting += [plan.order.target for plan in figure.plans if plan.order.target]
            waiting += [figure.mount] if figure.mount else []
            if figure.booked or any(plan.order.plan for plan in figure.plans[:4]):
                waiting += [mark.other for mark in figure.marks if mark.other]
    return found


class Forecaster:
    """Keeps each figure's forecast until something that it rests on changes."""

    def __init__(self) -> None:
        self._known: dict[FigureId, tuple[list[object], Forecast]] = {}

    def of(self, encounter: Encounter, figures: Iterable[FigureId]) -> dict[FigureId, Forecast]:
        grounds = {key: _grounds(encounter, key) for key in figures}
        stale = [key for key in grounds if not self._holds(key, grounds[key])]
        if stale:
            fresh = forecast(encounter, involved(encounter, *stale))
            self._known.update((key, (grounds[key], fresh[key])) for key in stale)
        # One with nothing to do is free from now, whenever its forecast was made.
        known = ((key, self._known[key][1]) for key in grounds)
        return {key: each if each.free >= encounter.now else replace(each, free=encounter.now) for key, each in known}

    def _holds(self, figure: FigureId, grounds: list[object]) -> bool:
        old = self._known[figure][0] if figure in self._known else []
        return len(old) == len(grounds) and all(a is b for a, b in zip(old, grounds, strict=True))


def _is_chasing(figure: Figure) -> bool:
    return any(plan.order.target for plan in figure.plans[:1] if not plan.steps or plan.destination)


def _in_the_way(
    encounter: Encounter, cast: set[FigureId], order: Order | None, staged: dict[FigureId, Figure]
) -> list[FigureId]:
    """The others who are bound for a hex on the cast's routes. A route not yet found is taken to be straight."""
    route: set[Hex] = set()
    for figure in (encounter.figures[key] for key in cast):
        plans, at = figure.plans[:_PLANS_AHEAD], figure.at
        route.update(step.pose.at for plan in plans for step in plan.ahead if step.pose)
        for each in [*(plan.order for plan in plans), *([order] if order and order.figure == figure.id else [])]:
            if each.to:
                route.update([stride.at for stride in each.steps if stride.at] or at.line_to(each.to))
                at = each.to
    return [key for key, each in staged.items() if each.at in route and each.at != encounter.figures[key].at]


def _passers_by(
    encounter: Encounter, cast: set[FigureId], order: Order | None, crossing: list[FigureId]
) -> set[FigureId]:
    """A chase is routed step by step, so it matters where the nearest others are at each moment."""
    figures = encounter.figures
    if len(cast) > _PASSERS_BY:
        return set()
    chasers = [figures[key].at for key in cast if _is_chasing(figures[key]) or (order and order.target == key)]
    others = [each for key, each in figures.items() if each.plans and key not in cast] if chasers else []
    nearest = heapq.nsmallest(_PASSERS_BY, others, key=lambda each: min(map(each.at.distance, chasers)))
    found = involved(encounter, *crossing, *(each.id for each in nearest))
    return found if len(found - cast) <= 2 * _PASSERS_BY else set()


def _grounds(encounter: Encounter, figure: FigureId) -> list[object]:
    figures = (encounter.figures[key] for key in sorted(involved(encounter, figure)))
    return [encounter.board, encounter.settings, encounter.rules, *figures]


def _actor(figure: Figure) -> Figure:
    """An order that repeats is rehearsed once."""
    if not any(plan.order.repeat for plan in figure.plans):
        return figure
    return replace(figure, plans=tuple(_once(plan) for plan in figure.plans))


def _once(plan: Plan) -> Plan:
    return replace(plan, order=replace(plan.order, repeat=False))


def _extra(figure: Figure) -> Figure:
    tempo = figure.tempo
    if tempo.due is None and not figure.plans:
        return figure
    pose, marks = (
        Pose(figure.final_pose.at, figure.final_pose.facing),
        tuple(mark for mark in figure.marks if mark.other is None),
    )
    return replace(figure, pose=pose, plans=(), booked=(), marks=marks, tempo=Tempo(tempo.since, tempo.rate))
