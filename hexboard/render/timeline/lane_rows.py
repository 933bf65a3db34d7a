"""What each lane of the timeline holds."""

from collections.abc import Sequence

from hexboard.basics.exact import ZERO
from hexboard.model import Encounter, Figure, Marker
from hexboard.render.board.names import short_name
from hexboard.render.ink import INK, side_colour
from hexboard.render.timeline.lanes import Bar, Lasting, Row, Style
from hexboard.systems import system_of
from hexboard.systems.effects import effects_on
from hexboard.timeline import Span, joined

Window = tuple[float, float]  # the times in view
_LOOK_BACK = 3  # so that a bar which starts out of view still shows most of its cost


def figure_row(
    encounter: Encounter,
    figure: Figure,
    window: Window,
    future: Sequence[Span] = (),
    pencil: Sequence[Span] = (),
    *,
    chosen: bool = False,
) -> Row:
    """`future` is the figure's forecast, and `pencil` an order that it has not been given yet."""
    # A drag may change what its foe will do, and then the pencil holds the foe's own plans as they would be.
    if redrawn := {span.plan for span in pencil} & {plan.id for plan in figure.plans}:
        future = [span for span in future if span.plan not in redrawn]
    past = encounter.timeline.between(figure.id, window[0] - _LOOK_BACK, window[1] + _LOOK_BACK)
    # A forecast starts from the last booking, so it already holds what has been paid since.
    unbooked = [
        span
        for span in system_of(encounter).reporter.unbooked(encounter, figure)
        if not (future or redrawn) or span.plan is None
    ]
    spans = joined([*past, *unbooked, *future])
    bars = [
        Bar(span, Style.WAITING if span.plan is None else Style.PAID, _target_of(encounter, figure, span))
        for span in spans
        if span.plan or not (figure.down or encounter.scene.exploring)
    ]
    bars += [Bar(span, Style.PAID if span.plan in redrawn else Style.PENCILLED) for span in joined(pencil)]
    effects = [Lasting(mark.name, mark.start, mark.end) for mark in effects_on(figure)]
    return Row(
        figure.name, side_colour(encounter, figure.side), bars, figure.tempo.rate, chosen=chosen, effects=effects
    )


def _target_of(encounter: Encounter, figure: Figure, span: Span) -> str:
    plan = figure.plan(span.plan) if span.lands else None
    target = encounter.figure(plan.order.target) if plan else None
    return short_name(target.name) if target and target.name not in span.label else ""


def side_row(encounter: Encounter, side: str, window: Window) -> Row:
    """A folded side shows only its blows, past and on their way."""
    members = {figure.id for figure in encounter.figures.values() if figure.side == side}
    blows = [span.end for key in members for span in encounter.timeline.between(key, *window) if span.lands]
    blows += [threat.lands for threat in system_of(encounter).reporter.threats(encounter) if threat.attacker in members]
    return Row(f"▸ {side or 'No side'} ({len(members)})", side_colour(encounter, side), blows=blows, heading=True)


def marker_row(encounter: Encounter, marker: Marker) -> Row:
    figure = encounter.figure(marker.figure)
    span = Span(marker.name + (f" on {figure.name}" if figure else ""), marker.start, marker.end, ZERO)
    style = Style.SECRET if marker.secret else Style.PAID
    name = "Secret event" if marker.secret else "Area" if marker.effect else "Marker"
    return Row(name, INK.marker, [Bar(span, style)], heading=True)
