"""The roster page: enough about each figure to carry on the fight from paper."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial

from PySide6.QtGui import QPainter

from hexboard.basics.exact import amount
from hexboard.model import Figure, FigureId, Marker, Plan
from hexboard.render.board.tokens import Look, paint_token
from hexboard.render.paper.pages import Booklet, Job, Leaf, flowed
from hexboard.render.paper.tables import Cell, Columns
from hexboard.render.shapes import unbroken
from hexboard.render.timeline.current_actions import Action, actions_under_way
from hexboard.systems import Declaration, declaration_of, system_of

_COLUMNS = {"Figure": 13, "Place": 11, "Wounds": 8, "Scores": 11, "Conditions": 12, "In hand": 15, "Under way": 34}
_WOUNDS = ("HP", "FP", "Fatigue")  # the other parts of a system's headline go under Scores
_MOST_QUEUED = 6


def roster_booklet(job: Job) -> Booklet:
    leaf, encounter = Leaf(job.options.paper, sideways=True), job.encounter
    columns = Columns(_COLUMNS, leaf.body.width(), job.chrome)
    places = {side: place for place, side in enumerate(encounter.sides)}
    figures = sorted(encounter.figures.values(), key=lambda figure: places.get(figure.side, len(places)))
    acting: Sequence[FigureId] = ()
    system = system_of(encounter)
    if (sequence := system.reporter.sequence(encounter)) is not None:
        turns, acting = {key: n for n, key in enumerate(sequence)}, system.referee.needs_orders(encounter)
        figures.sort(key=lambda figure: turns.get(figure.id, len(turns)))
    rows = [
        columns.row(_cells(job, figure, acts=figure.id in acting), partial(paint_small_token, job, figure))
        for figure in figures
    ]
    rows += [columns.row(_marker_cells(job, marker)) for marker in encounter.markers.values()]
    return job.booklet(leaf, "Roster", flowed(leaf.body, rows, columns.header))


def paint_small_token(job: Job, figure: Figure, painter: QPainter) -> None:
    """Paint a token one hex in size, however large the figure."""
    full, snapshot = job.snapshot.look(figure), job.snapshot
    look = Look(full.name, full.colour, full.style, down=full.down, hidden=full.hidden)
    painter.scale(0.7, 0.7)
    bearing = snapshot.board.layout.bearing(figure.facing)
    paint_token(painter, look, bearing, snapshot.palette.ink, picture=snapshot.portrait(full))


def health_in_words(look: Look) -> str:
    """A figure's health, told no more exactly than the bar on its token does."""
    return "unhurt" if look.health >= 1 else "hurt" if look.health >= 1 / 3 else "badly hurt"


def action_under_way(job: Job, figure: Figure) -> str:
    declared, lines = declaration_of(job.encounter), []
    for action in _actions(job, figure):
        plan = figure.plan(action.plan)
        name = action.label + (_aim(job, plan) if plan else "") + " (paused)" * action.paused
        price = f"{amount(action.paid)} of {amount(action.cost)} {declared.unit} paid, " if action.cost else ""
        # Where figures take turns, the times within one mean nothing.
        lines.append(f"{name}: {price}{_ending(declared, action.end)}" if declared.timing.exact else name)
    return "; ".join(lines) or "—"


def _ending(declared: Declaration, time: Fraction) -> str:
    return f"ends {'at' if declared.timing.exact else 'in'} {unbroken(declared.time(time))}"


def _actions(job: Job, figure: Figure) -> list[Action]:
    future = job.snapshot.forecasts.get(figure.id)
    return actions_under_way(job.encounter, figure, future.spans if future else ())


def _cells(job: Job, figure: Figure, *, acts: bool) -> list[Cell]:
    encounter, layout, look = job.encounter, job.encounter.board.layout, job.snapshot.look(figure)
    summary = system_of(encounter).reporter.summary(encounter, figure)
    headline = {label: f"{label} {value}" for label, value in summary.headline}
    weapon, _, details = summary.weapon.partition(" · ")
    known = job.shows_sheet_of(figure)
    conditions = [*summary.conditions, *["hidden"] * figure.hidden, *["on hold"] * (figure.watch is not None)]
    return [
        [figure.name, figure.side],
        [f"{layout.label(figure.at)} facing {layout.facing_name(figure.facing)}", _stance(job, figure)],
        [text for label, text in headline.items() if label in _WOUNDS] if known else [health_in_words(look)],
        [text for label, text in headline.items() if label not in _WOUNDS and known],
        [", ".join(conditions)],
        [weapon, details] if known else [],
        ["Acts now"] if acts else _orders(job, figure),
    ]


def _stance(job: Job, figure: Figure) -> str:
    mount = job.encounter.figure(figure.mount)
    words = [f"riding {mount.name}" if mount else "flying" if figure.flying else figure.posture.value]
    words += [f"{figure.height} yd up"] * bool(figure.height)
    return ", ".join(words + [unbroken(f"{len(figure.body)} hexes")] * figure.is_large)


def _orders(job: Job, figure: Figure) -> Cell:
    encounter, under_way = job.encounter, {action.plan for action in _actions(job, figure)}
    waiting = [plan for plan in (*figure.plans, *figure.booked) if plan.id not in under_way]
    names = [f"{plan.order.label or plan.order.name}{_aim(job, plan)}" for plan in waiting[:_MOST_QUEUED]]
    names += [f"{len(waiting) - _MOST_QUEUED} more"] * (len(waiting) > _MOST_QUEUED)
    return [
        action_under_way(job, figure),
        f"Then {', '.join(names)}" if names else "",
        *(f"Waiting for: {question.prompt}" for question in encounter.questions if question.figure == figure.id),
    ]


def _aim(job: Job, plan: Plan) -> str:
    if target := job.encounter.figure(plan.order.target):
        return f" → {target.name}"
    goal = plan.destination.at if plan.destination else plan.order.to
    return f" to {job.encounter.board.layout.label(goal)}" if goal else ""


def _marker_cells(job: Job, marker: Marker) -> list[Cell]:
    encounter = job.encounter
    bearer = encounter.figure(marker.figure)
    where = f"on {bearer.name}" if bearer else ", ".join(map(encounter.board.layout.label, marker.hexes))
    ends = _ending(declaration_of(encounter), marker.end) if marker.has_an_end else "until it is ended"
    return [[marker.name, "secret event" if marker.secret else "marker"], [where], [], [], [], [], [ends]]
