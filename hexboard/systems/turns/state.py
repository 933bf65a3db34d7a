"""Whose turn it is, and what each figure has left. It is all kept in counters and marks."""

import math
from fractions import Fraction

from hexboard.basics.exact import HALF, ZERO
from hexboard.model import Draft, Encounter, Figure, FigureId, Mark
from hexboard.model.events import Counted

# Saves hold all of these names, so they are permanent. First the fight's counters:
ROUND = "round"
NEXT_TURN = "next-turn-at"  # the time before which no turn begins
SLOT_END = "turn-ends-at"  # the present turn's actions all end before this

# A figure's counters
POINTS, GROUND = "points", "ground-left"  # what it has yet to spend, and has bought but not yet covered
TURNS, ACTED_IN = "turns-taken", "last-round-acted"
RANK, RANKED_IN, FIRST_RANK = "rank", "last-round-ranked", "first-rank"

# Marks
ACTING, TURN_OVER = "acting", "turn-over"
EFFECT = "effect:"  # with a name after it, a condition; word: how it is shown, if not by that name
_USED = "used:"  # with a name after it; ref: on whom; value: how often

SURPRISED = "surprised"  # an effect


def round_now(encounter: Encounter) -> int:
    """0 until the fight begins."""
    return int(encounter.counters.get(ROUND, 0))


def round_at(time: Fraction) -> int:
    return math.floor(time) + 1


def set_counter(draft: Draft, name: str, value: Fraction | int) -> None:
    draft.emit(Counted(name, Fraction(value)))


def acting(encounter: Encounter) -> Figure | None:
    return next((figure for figure in encounter.figures.values() if figure.marks and figure.mark(ACTING)), None)


def points(figure: Figure) -> Fraction:
    return figure.counters.get(POINTS, ZERO)


def ground(figure: Figure) -> Fraction:
    return figure.counters.get(GROUND, ZERO)


def is_acting(figure: Figure) -> bool:
    return figure.mark(ACTING) is not None


def turns_taken(figure: Figure) -> Fraction:
    return figure.counters.get(TURNS, ZERO)


def set_rank(draft: Draft, figure: FigureId, rank: Fraction | int) -> None:
    """The higher acts first, and the roster settles a tie."""
    draft.count(figure, RANK, rank)
    draft.count(figure, RANKED_IN, round_now(draft.encounter))
    if FIRST_RANK not in draft[figure].counters:
        draft.count(figure, FIRST_RANK, rank)


def finish_turn(draft: Draft, figure: FigureId) -> None:
    """The turn ends once whatever is being resolved has been."""
    draft.mark(figure, Mark(TURN_OVER, turn=end_of_this_turn(draft[figure])))


def end_of_this_turn(figure: Figure) -> Fraction:
    return turns_taken(figure) + HALF


def start_of_next_turn(figure: Figure) -> Fraction:
    return turns_taken(figure) + 1


def end_of_next_turn(figure: Figure) -> Fraction:
    return turns_taken(figure) + 1 + HALF


def affect(draft: Draft, figure: FigureId, name: str, until: Fraction | None, value: int = 0, word: str = "") -> None:
    draft.mark(figure, Mark(EFFECT + name, value=value, word=word, turn=until))


def effect(figure: Figure, name: str) -> Mark | None:
    return figure.mark(EFFECT + name)


def shown(mark: Mark) -> str:
    """An effect as the GM sees it. Other marks give nothing."""
    return (mark.word or mark.name.removeprefix(EFFECT)) if mark.name.startswith(EFFECT) else ""


def effect_value(figure: Figure, name: str) -> int:
    mark = effect(figure, name)
    return mark.value if mark else 0


def end_effect(draft: Draft, figure: FigureId, name: str) -> None:
    draft.unmark(figure, EFFECT + name)


def uses(figure: Figure, what: str, on: FigureId | None = None) -> int:
    """How often since the figure's latest turn began."""
    mark = figure.mark(_USED + what, on or 0)
    return mark.value if mark else 0


def use(draft: Draft, figure_id: FigureId, what: str, on: FigureId | None = None) -> None:
    figure = draft[figure_id]
    draft.mark(figure_id, Mark(_USED + what, on or 0, uses(figure, what, on) + 1, turn=start_of_next_turn(figure)))


def score(figure: Figure, key: str, default: int = 0) -> int:
    return int(figure.sheet.scores.get(key, default))
