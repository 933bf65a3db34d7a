"""The players' view: an encounter with every secret taken out, so that no painter can let one slip."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial

from msgspec.structs import replace

from hexboard.basics.caches import by_identity, by_value
from hexboard.basics.exact import ZERO
from hexboard.model import Board, DiceMode, Encounter, Figure, FigureId, Marker, Plan, Settings, Tempo
from hexboard.sight import Area, Veil, charted, figures_seen, hexes_seen, veil_of
from hexboard.systems import system_of
from hexboard.timeline import Ledger, Span, Timeline


def players_view(encounter: Encounter, since: Fraction | float = 0) -> tuple[Encounter, Veil | None]:
    """What the players may know, and the fog to paint over it. Lanes go back as far as `since`.

    It is built up from what is known, so a field added to Encounter is secret until it is named here.
    There is no log, since any line may name someone unseen.
    """
    seen, veil = figures_seen(encounter), veil_of(encounter)
    figures, tracks = {}, {}
    for figure in (_among(figure, seen) for figure in encounter.figures.values() if figure.id in seen):
        spans = list(encounter.timeline.between(figure.id, since, encounter.now + 1))
        own = figure.side in encounter.fog.players
        marks = tuple(mark for mark in figure.marks if not mark.secret and (mark.other is None or mark.other in seen))
        if own and all(_stands_alone(plan, seen) for plan in figure.plans):
            booked = tuple(plan for plan in figure.booked if _stands_alone(plan, seen))
            figures[figure.id] = replace(figure, marks=marks, booked=booked)
        else:
            spans += _under_way(encounter, figure)
            tempo = Tempo(encounter.now, figure.tempo.rate)
            figures[figure.id] = replace(figure, marks=marks, plans=(), booked=(), watch=None, tempo=tempo)
        lost = encounter.knowledge.lost.get(figure.id, ())
        tracks[figure.id] = Ledger.of(spans if own else (part for span in spans for part in _witnessed(span, lost)))
    sides = {figure.side for figure in figures.values()}
    board = encounter.board.without_secrets()
    settings = encounter.settings
    view = Encounter(
        rules=encounter.rules,
        board=_charts(board)(veil.known) if veil else board,
        settings=Settings(
            settings.title, settings.dice, options=settings.options, typed_defence=settings.typed_defence
        ),
        sides={name: side for name, side in encounter.sides.items() if name in sides},
        figures=figures,
        markers={marker.id: marker for marker in _markers(encounter, seen)},
        now=encounter.now,
        counters=encounter.counters,
        last_id=encounter.last_id,
        timeline=Timeline(tracks),
        fog=encounter.fog,
    )
    return view, veil


def played_sides(encounter: Encounter) -> tuple[str, ...]:
    """The sides that have players. There are none to tell from the rest if the GM rolls real dice too."""
    sides = dict.fromkeys(each.side for each in encounter.figures.values() if each.side and encounter.has_player(each))
    return () if encounter.settings.dice is DiceMode.TYPED or len(sides) == len(encounter.sides) > 1 else tuple(sides)


def _among(figure: Figure, seen: set[FigureId]) -> Figure:
    """Without a mount or riders that are out of sight."""
    if figure.mount is None and not figure.riders:
        return figure
    riders = tuple(key for key in figure.riders if key in seen)
    return replace(figure, mount=figure.mount if figure.mount in seen else None, riders=riders)


def _stands_alone(plan: Plan, seen: set[FigureId]) -> bool:
    """Whether it can be forecast without a foe's plans, or anyone out of sight."""
    return plan.order.plan is None and (plan.order.target is None or plan.order.target in seen)


def _under_way(encounter: Encounter, figure: Figure) -> list[Span]:
    """What it has paid since its last booking. An action is shown to its end, but a move only as far as it has got."""
    tempo = figure.tempo
    ends = [
        encounter.now if step.pose else tempo.since + (step.cost - plan.progress.paid) / (tempo.rate * share)
        for plan in figure.plans
        if (step := plan.step) and (share := plan.progress.share) and tempo.rate
    ]
    until = max(encounter.now, min(ends, default=ZERO))
    return list(system_of(encounter).reporter.unbooked(replace(encounter, now=until), figure))


def _witnessed(span: Span, lost: tuple[Fraction, ...]) -> Iterator[Span]:
    """The parts of a span for which its figure was in sight."""
    if not lost and not span.secret and span.start < span.end:
        yield span
        return
    for found, gone in zip((ZERO, *lost[1::2]), (*lost[::2], span.end), strict=False):
        start, end = max(span.start, found), min(span.end, gone)
        if start < end:
            cost = span.cost * (end - start) / (span.end - span.start)
            yield replace(span, start=start, end=end, cost=cost, lands=span.lands and end == span.end, secret=False)


def _markers(encounter: Encounter, seen: set[FigureId]) -> Iterator[Marker]:
    for marker in encounter.markers.values():
        if not marker.secret and (marker.figure is None or marker.figure in seen):
            hexes = hexes_seen(encounter, marker.hexes)
            if hexes or not marker.hexes:
                yield replace(marker, hexes=tuple(at for at in marker.hexes if at in hexes))


@by_identity(4)
def _charts(board: Board) -> Callable[[Area], Board]:
    """Painters keep their work for as long as they are given the same board."""
    return by_value(2)(partial(charted, board))
