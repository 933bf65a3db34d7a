"""The events that change a map's darkness and lights."""

from msgspec.structs import replace

from hexboard.model.base_event import BaseEvent
from hexboard.model.encounter import Encounter
from hexboard.model.light import Light, Lighting


class _LightingEvent(BaseEvent, frozen=True):
    def change(self, lighting: Lighting) -> Lighting:
        raise NotImplementedError

    def apply(self, encounter: Encounter) -> Encounter:
        board = encounter.board
        return replace(encounter, board=replace(board, lighting=self.change(board.lighting)))


class DarknessSet(_LightingEvent, frozen=True, tag="darkness"):
    darkness: int

    def change(self, lighting: Lighting) -> Lighting:
        return replace(lighting, darkness=self.darkness)


class DarknessPainted(_LightingEvent, frozen=True, tag="darkness-painted"):
    chunks: dict[int, bytes]

    def change(self, lighting: Lighting) -> Lighting:
        return replace(lighting, areas={key: data for key, data in (lighting.areas | self.chunks).items() if any(data)})


class LightsChanged(_LightingEvent, frozen=True, tag="lights"):
    added: tuple[Light, ...] = ()
    removed: tuple[Light, ...] = ()

    def change(self, lighting: Lighting) -> Lighting:
        kept = list(lighting.lights)
        for light in self.removed:
            kept.remove(light)
        return replace(lighting, lights=(*kept, *self.added))


LightEvent = DarknessSet | DarknessPainted | LightsChanged
