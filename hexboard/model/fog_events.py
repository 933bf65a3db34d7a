"""The events that change what the players know."""

from msgspec.structs import replace

from hexboard.model.base_event import BaseEvent
from hexboard.model.encounter import Encounter
from hexboard.model.fog import Fog, Patch
from hexboard.model.orders import FigureId
from hexboard.timeline import Ledger


class FogSet(BaseEvent, frozen=True, tag="fog"):
    fog: Fog

    def apply(self, encounter: Encounter) -> Encounter:
        return replace(encounter, fog=self.fog)


class Explored(BaseEvent, frozen=True, tag="explored"):
    side: str
    look: Patch

    def apply(self, encounter: Encounter) -> Encounter:
        known = encounter.knowledge
        explored = {**known.explored, self.side: known.explored.get(self.side, Ledger()).plus(self.look)}
        return replace(encounter, knowledge=replace(known, explored=explored))


class FogPainted(BaseEvent, frozen=True, tag="fog-painted"):
    patches: tuple[Patch, ...]

    def apply(self, encounter: Encounter) -> Encounter:
        known = encounter.knowledge
        return replace(encounter, knowledge=replace(known, by_hand=known.by_hand.extended(self.patches)))


class FogReset(BaseEvent, frozen=True, tag="fog-reset"):
    def apply(self, encounter: Encounter) -> Encounter:
        return replace(encounter, knowledge=replace(encounter.knowledge, explored={}, by_hand=Ledger()))


class Sighted(BaseEvent, frozen=True, tag="sighted"):
    """The players find a figure, or lose sight of it."""

    figure: FigureId
    seen: bool

    def apply(self, encounter: Encounter) -> Encounter:
        known = encounter.knowledge
        if known.is_lost(self.figure) != self.seen:
            return encounter
        lost = {**known.lost, self.figure: (*known.lost.get(self.figure, ()), encounter.now)}
        return replace(encounter, knowledge=replace(known, lost=lost))


FogEvent = FogSet | Explored | FogPainted | FogReset | Sighted
