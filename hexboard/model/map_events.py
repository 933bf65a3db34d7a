"""The events that change the map."""

from msgspec.structs import replace

from hexboard.geometry import Hex
from hexboard.model.annotations import Annotation
from hexboard.model.base_event import BaseEvent
from hexboard.model.board import Terrain, Wall
from hexboard.model.encounter import Encounter
from hexboard.model.translation import shifted, shifted_board


class TerrainsSet(BaseEvent, frozen=True, tag="terrains"):
    terrains: tuple[Terrain, ...]

    def apply(self, encounter: Encounter) -> Encounter:
        return replace(encounter, board=replace(encounter.board, terrains=self.terrains))


class Painted(BaseEvent, frozen=True, tag="painted"):
    chunks: dict[int, bytes]

    def apply(self, encounter: Encounter) -> Encounter:
        board = encounter.board
        return replace(encounter, board=replace(board, chunks=board.chunks | self.chunks))


class WallsChanged(BaseEvent, frozen=True, tag="walls"):
    put: tuple[Wall, ...] = ()
    removed: tuple[int, ...] = ()

    def apply(self, encounter: Encounter) -> Encounter:
        walls = {wall.id: wall for wall in (*encounter.board.walls, *self.put)}
        for wall_id in self.removed:
            del walls[wall_id]
        last_id = max([encounter.last_id, *(wall.id for wall in self.put)])
        return replace(encounter, board=replace(encounter.board, walls=tuple(walls.values())), last_id=last_id)


class Annotated(BaseEvent, frozen=True, tag="annotated"):
    put: tuple[Annotation, ...] = ()
    removed: tuple[int, ...] = ()

    def apply(self, encounter: Encounter) -> Encounter:
        latest = {each.id: each for each in (*encounter.board.annotations, *self.put)}
        kept = tuple(each for each in latest.values() if each.id not in self.removed)
        return replace(encounter, board=replace(encounter.board, annotations=kept))


class Resized(BaseEvent, frozen=True, tag="resized"):
    columns: int
    rows: int
    shift: Hex = Hex(0, 0)  # where the old hex [1, 1] now is

    def apply(self, encounter: Encounter) -> Encounter:
        board, by = replace(encounter.board, columns=self.columns, rows=self.rows), self.shift
        if by == Hex(0, 0):
            return replace(encounter, board=board)
        figures, markers = shifted(encounter.figures, by), shifted(encounter.markers, by)
        knowledge = encounter.knowledge.shifted(board.layout.centre(by))
        return replace(encounter, board=shifted_board(board, by), figures=figures, markers=markers, knowledge=knowledge)


MapEvent = TerrainsSet | Painted | WallsChanged | Annotated | Resized
