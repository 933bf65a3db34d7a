"""Readings of an encounter in the public API's types, and as the commands' JSON."""

from collections.abc import Sequence
from dataclasses import asdict
from fractions import Fraction

from hexboard.api.records import Action, FigureState, Route, RouteStep
from hexboard.geometry import Direction, Hex
from hexboard.model import Encounter, Figure
from hexboard.pathing import Goal, cheapest_route, route_cost
from hexboard.systems import system_of

Report = dict[str, object]


def route(
    encounter: Encounter, figure: Figure, to: Hex, facing: Direction | None, via: Sequence[Hex], hold_facing: bool
) -> Route:
    layout, walker = encounter.board.layout, system_of(encounter).walker(encounter, figure)
    steps = cheapest_route(walker, Goal.at(to, facing), via, hold_facing=hold_facing)
    shown = tuple(
        RouteStep(kind=step.kind, at=layout.place(pose.at), facing=layout.facing_name(pose.facing), cost=step.cost)
        for step in steps
        if (pose := step.pose)
    )
    return Route(cost=route_cost(steps), steps=shown)


def actions(encounter: Encounter) -> list[Action]:
    system, figures = system_of(encounter), encounter.figures
    pending = (entry for figure in figures.values() for entry in system.pending(encounter, figure))
    return [
        Action(
            figure=figures[entry.figure].name if entry.figure in figures else entry.name,
            action=entry.action,
            start=entry.start,
            end=entry.end,
            cost=entry.cost,
            outcome=entry.outcome.value,
        )
        for entry in (*encounter.timeline.entries, *pending)
    ]


def state(encounter: Encounter, figure: Figure) -> FigureState:
    layout, summary = encounter.board.layout, system_of(encounter).summary(encounter, figure)
    return FigureState(
        name=figure.name,
        side=figure.side,
        at=layout.place(figure.at),
        facing=layout.facing_name(figure.facing),
        posture=figure.posture.value,
        hp=summary.hp,
        fatigue=figure.fatigue,
        conditions=summary.conditions,
    )


def play_report(encounter: Encounter) -> Report:
    system = system_of(encounter)
    figures = {}
    for figure in encounter.figures.values():
        fields = asdict(state(encounter, figure)) | system.state(encounter, figure)
        figures[fields.pop("name")] = fields
    return {
        "actions": [asdict(action) for action in actions(encounter)],
        "figures": figures,
        "time": Fraction(encounter.now),
        "finished": not system.busy(encounter),
    }
