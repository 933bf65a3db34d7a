"""Everything that can happen to an encounter.

An event states a result and knows no rules, so an old fight replays the same after a rule is corrected.
Saves hold these records: a tag, a field's name and its default are permanent.
"""

from collections.abc import Iterable
from fractions import Fraction
from functools import reduce

from msgspec import Struct
from msgspec.structs import replace

from hexboard.model.board import Board, Terrain, Wall
from hexboard.model.encounter import Encounter, LogLine, Marker, RuleFile, Settings
from hexboard.model.figure_events import FigureEvent
from hexboard.model.figures import Figure, Side
from hexboard.model.orders import FigureId
from hexboard.model.questions import Question, Task
from hexboard.timeline import Entry, Span


class _Event(Struct, frozen=True, omit_defaults=True, tag_field="is"):
    pass


class Began(_Event, frozen=True, tag="began"):
    """The first event of every history."""

    rules: RuleFile
    board: Board
    settings: Settings = Settings()

    def start(self) -> Encounter:
        walls = max((wall.id for wall in self.board.walls), default=0)
        return Encounter(self.rules, self.board, self.settings, last_id=walls)

    def apply(self, encounter: Encounter) -> Encounter:
        return self.start()


class SettingsSet(_Event, frozen=True, tag="settings"):
    settings: Settings

    def apply(self, encounter: Encounter) -> Encounter:
        return replace(encounter, settings=self.settings)


class SideSet(_Event, frozen=True, tag="side"):
    side: Side

    def apply(self, encounter: Encounter) -> Encounter:
        return replace(encounter, sides={**encounter.sides, self.side.name: self.side})


class TerrainsSet(_Event, frozen=True, tag="terrains"):
    terrains: tuple[Terrain, ...]

    def apply(self, encounter: Encounter) -> Encounter:
        return replace(encounter, board=replace(encounter.board, terrains=self.terrains))


class Painted(_Event, frozen=True, tag="painted"):
    chunks: dict[int, bytes]

    def apply(self, encounter: Encounter) -> Encounter:
        board = encounter.board
        return replace(encounter, board=replace(board, chunks=board.chunks | self.chunks))


class WallsChanged(_Event, frozen=True, tag="walls"):
    put: tuple[Wall, ...] = ()
    removed: tuple[int, ...] = ()

    def apply(self, encounter: Encounter) -> Encounter:
        walls = {wall.id: wall for wall in (*encounter.board.walls, *self.put)}
        for wall_id in self.removed:
            del walls[wall_id]
        last_id = max([encounter.last_id, *(wall.id for wall in self.put)])
        return replace(encounter, board=replace(encounter.board, walls=tuple(walls.values())), last_id=last_id)


class FigureAdded(_Event, frozen=True, tag="figure"):
    figure: Figure

    def apply(self, encounter: Encounter) -> Encounter:
        figures = {**encounter.figures, self.figure.id: self.figure}
        return replace(encounter, figures=figures, last_id=max(encounter.last_id, self.figure.id))


class FigureRemoved(_Event, frozen=True, tag="figure-removed"):
    figure: FigureId

    def apply(self, encounter: Encounter) -> Encounter:
        return replace(
            encounter,
            figures={key: figure for key, figure in encounter.figures.items() if key != self.figure},
            markers={key: each for key, each in encounter.markers.items() if each.figure != self.figure},
            questions=tuple(each for each in encounter.questions if each.figure != self.figure),
        )


class MarkerSet(_Event, frozen=True, tag="marker"):
    marker: Marker

    def apply(self, encounter: Encounter) -> Encounter:
        markers = {**encounter.markers, self.marker.id: self.marker}
        return replace(encounter, markers=markers, last_id=max(encounter.last_id, self.marker.id))


class MarkerRemoved(_Event, frozen=True, tag="marker-removed"):
    marker: int

    def apply(self, encounter: Encounter) -> Encounter:
        markers = {key: marker for key, marker in encounter.markers.items() if key != self.marker}
        return replace(encounter, markers=markers)


class ClockSet(_Event, frozen=True, tag="clock"):
    now: Fraction

    def apply(self, encounter: Encounter) -> Encounter:
        return replace(encounter, now=self.now)


class Rolled(_Event, frozen=True, tag="rolled"):
    rolls: int

    def apply(self, encounter: Encounter) -> Encounter:
        return replace(encounter, rolls=self.rolls)


class TaskPushed(_Event, frozen=True, tag="task"):
    task: Task

    def apply(self, encounter: Encounter) -> Encounter:
        return replace(encounter, tasks=(*encounter.tasks, self.task))


class TaskTaken(_Event, frozen=True, tag="task-taken"):
    def apply(self, encounter: Encounter) -> Encounter:
        return replace(encounter, tasks=encounter.tasks[:-1])


class Asked(_Event, frozen=True, tag="asked"):
    question: Question

    def apply(self, encounter: Encounter) -> Encounter:
        last_id = max(encounter.last_id, self.question.id)
        return replace(encounter, questions=(*encounter.questions, self.question), last_id=last_id)


class QuestionClosed(_Event, frozen=True, tag="question-closed"):
    question: int

    def apply(self, encounter: Encounter) -> Encounter:
        return replace(encounter, questions=tuple(q for q in encounter.questions if q.id != self.question))


class Spent(_Event, frozen=True, tag="spent"):
    figure: FigureId
    span: Span

    def apply(self, encounter: Encounter) -> Encounter:
        return replace(encounter, timeline=encounter.timeline.with_span(self.figure, self.span))


class Ended(_Event, frozen=True, tag="ended"):
    entry: Entry

    def apply(self, encounter: Encounter) -> Encounter:
        return replace(encounter, timeline=encounter.timeline.with_entry(self.entry))


class Logged(_Event, frozen=True, tag="logged"):
    line: LogLine

    def apply(self, encounter: Encounter) -> Encounter:
        return replace(encounter, log=encounter.log.plus(self.line))


Event = (
    Began
    | SettingsSet
    | SideSet
    | TerrainsSet
    | Painted
    | WallsChanged
    | FigureAdded
    | FigureRemoved
    | FigureEvent
    | MarkerSet
    | MarkerRemoved
    | ClockSet
    | Rolled
    | TaskPushed
    | TaskTaken
    | Asked
    | QuestionClosed
    | Spent
    | Ended
    | Logged
)


def fold(encounter: Encounter, events: Iterable[Event]) -> Encounter:
    return reduce(lambda state, event: event.apply(state), events, encounter)
