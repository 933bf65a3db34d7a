"""The events that change what is drawn under the grid."""

from msgspec.structs import replace

from hexboard.model.artwork import Artwork
from hexboard.model.base_event import BaseEvent
from hexboard.model.encounter import Encounter


class ArtworkSet(BaseEvent, frozen=True, tag="artwork"):
    artwork: Artwork | None

    def apply(self, encounter: Encounter) -> Encounter:
        return replace(encounter, board=replace(encounter.board, artwork=self.artwork))


ArtworkEvent = ArtworkSet
