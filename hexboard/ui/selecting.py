"""Who is selected next, so that the GM seldom has to choose."""

from collections.abc import Sequence

from hexboard.model import Encounter, Figure, FigureId
from hexboard.playtest.opposing import needing_the_gm

Selection = tuple[FigureId, ...]  # the first is the one that the panel shows


def by_side(encounter: Encounter) -> dict[str, list[Figure]]:
    """In the order of the roster."""
    sides: dict[str, list[Figure]] = {}
    for figure in encounter.figures.values():
        sides.setdefault(figure.side, []).append(figure)
    return sides


def toggled(selection: Selection, figure: FigureId) -> Selection:
    return tuple(key for key in selection if key != figure) if figure in selection else (*selection, figure)


def still_there(encounter: Encounter, selection: Selection) -> Selection:
    return tuple(key for key in selection if key in encounter.figures)


def waited_for(encounter: Encounter, selection: Selection = (), *, keep: bool = True) -> Selection:
    """Whoever must answer, or else one that needs orders. With `keep`, the one now selected will do."""
    if encounter.questions:
        return (encounter.questions[0].figure,)
    waiting = needing_the_gm(encounter)
    if keep and selection and selection[0] in waiting:
        return selection[:1]
    return next_of(encounter, selection, waiting) or selection


def after_change(before: Encounter, after: Encounter, selection: Selection, *, move_on: bool) -> Selection:
    ran, selection = after.now > before.now, still_there(after, selection)
    if ran or move_on or after.questions != before.questions:
        return waited_for(after, selection, keep=ran or not move_on)
    return selection


def next_of(encounter: Encounter, selection: Selection, figures: Sequence[FigureId]) -> Selection:
    """The first of these that comes after the selected figure, going round again if need be."""
    places = {key: place for place, key in enumerate(encounter.figures)}
    here = places.get(selection[0], -1) if selection else -1
    return tuple([*(key for key in figures if places[key] > here), *figures][:1])
