"""One run: a version fought out from a seed, and the few numbers that are kept of it."""

from collections import defaultdict
from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from hexboard.basics import limits
from hexboard.bots.camps import camp_of
from hexboard.bots.whole_fight import Ending, fight_out
from hexboard.geometry import Hex
from hexboard.model import Draft, Encounter, Figure
from hexboard.model.events import Event, FigureAdded, FigureRemoved, MarkerSet, SettingsSet
from hexboard.systems import system_of
from hexboard.systems.kit.late_defences import late_defences
from hexboard.timeline import Span


class Kind(StrEnum):
    WINS = "wins"
    DRAWS = "draws"
    LENGTH = "length"
    BLOWS = "blows"
    LATE = "late_defences"
    SURVIVAL = "survival"
    INJURY = "injury"
    FATIGUE = "fatigue"
    POINTS = "points"


class Measure(NamedTuple):
    kind: Kind
    subject: str = ""  # a side or a figure
    action: str = ""  # what points went on

    @property
    def is_share(self) -> bool:
        return self.kind in (Kind.WINS, Kind.DRAWS, Kind.SURVIVAL)


LENGTH = Measure(Kind.LENGTH)


class Run(Struct, frozen=True):
    ending: Ending
    measures: dict[Measure, float]  # one that is missing is zero
    fallen: tuple[tuple[str, Hex], ...]  # the side of each, and where


class Failure(Struct, frozen=True):
    error: str

    @staticmethod
    def of(error: Exception) -> "Failure":
        return Failure(f"{type(error).__name__}: {error}"[:200])


def fight(start: Encounter, seed: int) -> tuple[Draft, Ending]:
    draft = Draft(start)
    draft.emit(SettingsSet(replace(start.settings, seed=seed)))
    if seed % 2 and not (start.now or start.questions):
        draft.emit(*_roster_reversed(start))
    return draft, fight_out(draft, start.now + limits.FIGHT_LENGTH)


def run(start: Encounter, seed: int) -> Run | Failure:
    try:
        draft, ending = fight(start, seed)
        return _measured(start, draft.encounter, ending)
    except Exception as error:  # the other runs still count
        return Failure.of(error)


def _roster_reversed(start: Encounter) -> Iterator[Event]:
    """Events that reverse the roster. It settles ties, and so would otherwise always give one side the first move."""
    yield from (FigureRemoved(key) for key in start.figures)
    yield from (FigureAdded(figure) for figure in reversed(start.figures.values()))
    yield from (MarkerSet(marker) for marker in start.markers.values() if marker.figure is not None)


def _measured(start: Encounter, end: Encounter, ending: Ending) -> Run:
    measures: dict[Measure, float] = defaultdict(float)
    measures[Measure(Kind.DRAWS) if ending.winner is None else Measure(Kind.WINS, ending.winner)] = 1
    measures[LENGTH] = float(end.now - start.now)
    fallen = []
    for before in start.figures.values():
        figure, camp = end.figures[before.id], camp_of(before)
        measures[Measure(Kind.SURVIVAL, figure.name)] = not figure.down
        measures[Measure(Kind.INJURY, figure.name)] = figure.injury
        measures[Measure(Kind.FATIGUE, figure.name)] = figure.fatigue
        measures[Measure(Kind.LATE)] += late_defences(figure) - late_defences(before)
        if figure.down and not before.down:
            fallen.append((figure.side, figure.at))
        for span, sign in _spending(start, end, before):
            measures[Measure(Kind.BLOWS)] += sign * span.lands
            if span.cost:
                measures[Measure(Kind.POINTS, camp, span.label)] += sign * float(span.cost)
    return Run(ending, dict(measures), tuple(fallen))


def _spending(start: Encounter, end: Encounter, figure: Figure) -> Iterator[tuple[Span, int]]:
    """Points are booked late, so those that were spent before the start but not yet booked are taken off."""
    system = system_of(end)
    if track := end.timeline.tracks.get(figure.id):
        yield from ((span, 1) for span in track.since(len(start.timeline.tracks.get(figure.id) or ())))
    yield from ((span, 1) for span in system.reporter.unbooked(end, end.figures[figure.id]))
    yield from ((span, -1) for span in system.reporter.unbooked(start, figure))
