"""The events that change what is drawn under the grid, or bring in another map."""

from msgspec.structs import replace

from hexboard.model.artwork import Artwork
from hexboard.model.base_event import BaseEvent
from hexboard.model.board import Board
from hexboard.model.encounter import Encounter


class ArtworkSet(BaseEvent, frozen=True, tag="artwork"):
    artwork: Artwork | None

    def apply(self, encounter: Encounter) -> Encounter:
        return replace(encounter, board=replace(encounter.board, artwork=self.artwork))


class BoardSet(BaseEvent, frozen=True, tag="board"):
    """Another map takes the place of the whole board."""

    board: Board

    def apply(self, encounter: Encounter) -> Encounter:
        ids = [wall.id for wall in self.board.walls] + [each.id for each in self.board.annotations]
        last_id = max([encounter.last_id, *ids])
        return replace(encounter, board=self.board, last_id=last_id)


ArtworkEvent = ArtworkSet | BoardSet
