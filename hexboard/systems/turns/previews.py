"""A move that is being dragged: its cost, and how it is cut into this turn's part and later ones."""

from fractions import Fraction

from hexboard.basics.errors import NoRoute, Refusal
from hexboard.basics.exact import ZERO, amount
from hexboard.model import Encounter, Figure, Order
from hexboard.pathing import route_cost
from hexboard.systems.crowds import crowd_for_a_drag
from hexboard.systems.declared import Preview
from hexboard.systems.protocol import Finder
from hexboard.systems.turns import doing, state
from hexboard.systems.turns.book import Book
from hexboard.timeline import Span

_MOST_PARTS_NAMED = 3


def has_the_turn(book: Book, figure: Figure) -> bool:
    """Whether its next order would begin in the present turn or round."""
    in_the_count = book.counts_down and state.points(figure) > 0
    return (in_the_count or figure.mark(state.ACTING) is not None) and not doing.is_spent(book, figure)


def points_for_a_move(book: Book, encounter: Encounter, figure: Figure) -> Fraction:
    return state.points(figure) if has_the_turn(book, figure) else book.allowance(encounter, figure)


def preview(book: Book, encounter: Encounter, figure: Figure, order: Order, start: Fraction, find: Finder) -> Preview:
    gait, walker = (
        book.gait(encounter, figure, order),
        book.walker(encounter, figure, crowd_for_a_drag(encounter, figure)),
    )
    try:
        steps = book.route(encounter, figure, order, walker, find)
        owing = doing.check_fares(book, encounter, figure, order, gait, steps)
    except Refusal as refusal:
        raise NoRoute(refusal.cause) from None
    now = has_the_turn(book, figure)
    purse, parts = book.purse(encounter, figure) if now else book.most_in_a_turn(encounter, figure), [ZERO]
    if book.counts_down and not now:
        purse = book.allowance(encounter, figure)
    for fare in owing:
        if parts[-1] + fare.points > purse:
            parts.append(ZERO)
            purse = max(book.allowance(encounter, figure), fare.points)
        parts[-1] += fare.points

    total, label = sum(parts, ZERO), dict(book.gaits).get(order.do, "Move")
    ground = (
        f", {amount(route_cost(steps))} {book.ground_unit}"
        if gait and gait.price is not None and book.ground_unit
        else ""
    )
    when = "this turn" if now else "in its next turn"
    if len(parts) > 1:
        later = ", then ".join(amount(part) for part in parts[1:])
        when = (
            f"{amount(parts[0])} {when}, then {later}"
            if len(parts) <= _MOST_PARTS_NAMED
            else f"over {len(parts)} turns"
        )
    warning, flagged = book.warn(encounter, figure, order, steps, parts[0] - points_for_a_move(book, encounter, figure))
    first, slot = start if now else _next_turn(book, encounter, figure, start), Fraction(1, len(encounter.figures))
    most = max([book.allowance(encounter, figure), *parts]) + 1
    spans = tuple(
        Span(label, first + n, first + n + slot * (part or 1) / most, part, -n) for n, part in enumerate(parts)
    )
    return Preview(steps, spans, f"{label}: {amount(total)} {book.unit}{ground} · {when}", warning, flagged)


def _next_turn(book: Book, encounter: Encounter, figure: Figure, after: Fraction) -> Fraction:
    """Roughly when it will begin."""
    order = sorted((each for each in encounter.figures.values() if not each.down), key=book.priority, reverse=True)
    place = next((n for n, each in enumerate(order) if each.id == figure.id), 0)
    start = state.round_at(after) - 1 + Fraction(place, max(1, len(order)))
    return start if start >= after else start + 1
