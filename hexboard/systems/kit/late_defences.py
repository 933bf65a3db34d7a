"""Counting the blows that a figure would have defended against, had it the time or the points."""

from hexboard.model import Draft, Figure, FigureId, counter

_COUNTER = counter("late-defences")


def note_late_defence(draft: Draft, figure: FigureId) -> None:
    draft.count(figure, _COUNTER, late_defences(draft[figure]) + 1)


def late_defences(figure: Figure) -> int:
    return int(figure.counters.get(_COUNTER, 0))
