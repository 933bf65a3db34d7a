"""The roster page: enough about each figure to carry on the fight from paper."""

from functools import partial

from PySide6.QtGui import QPainter

from hexboard.basics.exact import ZERO, amount
from hexboard.model import Figure, Marker, Plan
from hexboard.render.paper.pages import Booklet, Job, Leaf, flowed
from hexboard.render.paper.tables import Cell, Columns
from hexboard.render.timesheet import bars_ahead
from hexboard.render.tokens import Look, paint_token
from hexboard.systems import declaration_of, system_of

_COLUMNS = {"Figure": 13, "Place": 11, "Wounds": 10, "Pace": 12, "Conditions": 13, "In hand": 17, "Under way": 28}
_WOUNDS = ("HP", "FP")  # the other parts of a system's headline go under Pace
_MOST_QUEUED = 6


def roster_booklet(job: Job) -> Booklet:
    leaf, encounter = Leaf(job.wishes.paper, sideways=True), job.encounter
    columns = Columns(_COLUMNS, leaf.body.width(), job.chrome)
    places = {side: place for place, side in enumerate(encounter.sides)}
    figures = sorted(encounter.figures.values(), key=lambda figure: places.get(figure.side, len(places)))
    rows = [columns.row(_cells(job, figure), partial(paint_small_token, job, figure)) for figure in figures]
    rows += [columns.row(_marker_cells(job, marker)) for marker in encounter.markers.values()]
    return job.booklet(leaf, "Roster", flowed(leaf.body, rows, columns.header))


def paint_small_token(job: Job, figure: Figure, painter: QPainter) -> None:
    """One hex in size, however large the figure."""
    full, snapshot = job.snapshot.look(figure), job.snapshot
    look = Look(full.name, full.colour, full.style, down=full.down, hidden=full.hidden)
    painter.scale(0.7, 0.7)
    bearing = snapshot.board.layout.bearing(figure.facing)
    paint_token(painter, look, bearing, snapshot.palette.ink, picture=snapshot.portrait(full))


def health_in_words(look: Look) -> str:
    """As much as the bar on its token tells."""
    return "unhurt" if look.health >= 1 else "hurt" if look.health >= 1 / 3 else "badly hurt"


def action_under_way(job: Job, figure: Figure) -> list[str]:
    encounter, future = job.encounter, job.snapshot.forecasts.get(figure.id)
    declared, now = declaration_of(encounter), encounter.now
    bars = bars_ahead(encounter, figure, future.spans if future else ())
    lines = []
    for bar in [bar for bar in bars if bar.start <= now] or bars[:1]:
        paid = bar.cost * max(now - bar.start, ZERO) / (bar.end - bar.start or 1)
        plan = figure.plan(bar.plan)
        price = f"{amount(paid)} of {amount(bar.cost)} {declared.unit} paid, " if bar.cost else ""
        lines.append(f"{bar.label}{_aim(job, plan) if plan else ''}: {price}ends at {declared.time(bar.end)}")
    return lines


def _cells(job: Job, figure: Figure) -> list[Cell]:
    encounter, layout, look = job.encounter, job.encounter.board.layout, job.snapshot.look(figure)
    summary = system_of(encounter).summary(encounter, figure)
    headline = {label: f"{label} {value}" for label, value in summary.headline}
    known = job.shows_sheet_of(figure)
    conditions = [*summary.conditions, *["hidden"] * figure.hidden, *["on hold"] * (figure.watch is not None)]
    return [
        [figure.name, figure.side],
        [f"{layout.label(figure.at)} facing {layout.facing_name(figure.facing)}", figure.posture.value],
        [text for label, text in headline.items() if label in _WOUNDS] if known else [health_in_words(look)],
        [text for label, text in headline.items() if label not in _WOUNDS and known],
        [", ".join(conditions)],
        [summary.weapon if known else ""],
        _orders(job, figure),
    ]


def _orders(job: Job, figure: Figure) -> Cell:
    encounter, under_way = job.encounter, action_under_way(job, figure)
    waiting = [*figure.plans[len(under_way) :], *figure.booked]
    names = [f"{plan.order.label or plan.order.do}{_aim(job, plan)}" for plan in waiting[:_MOST_QUEUED]]
    names += [f"{len(waiting) - _MOST_QUEUED} more"] * (len(waiting) > _MOST_QUEUED)
    return [
        "; ".join(under_way) or "—",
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
    ends = f"Ends at {declaration_of(encounter).time(marker.end)}"
    return [[marker.name, "secret event" if marker.secret else "marker"], [where], [], [], [], [], [ends]]
