"""The events that change the map."""

from msgspec.structs import replace

from hexboard.model.annotations import Annotation
from hexboard.model.base_event import BaseEvent
from hexboard.model.board import Terrain, Wall
from hexboard.model.encounter import Encounter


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


MapEvent = TerrainsSet | Painted | WallsChanged | Annotated
