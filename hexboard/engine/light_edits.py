"""The GM's changes to darkness and lights, as events. They take no time."""

from collections.abc import Iterable

from msgspec.structs import replace

from hexboard.basics import limits
from hexboard.geometry import Hex
from hexboard.model import Encounter, Figure
from hexboard.model.events import Event
from hexboard.model.figure_events import Changed
from hexboard.model.light import Light, paint_of, with_torch
from hexboard.model.light_events import DarknessPainted, LightsChanged
from hexboard.spatial.regions import Region


def paint_darkness(encounter: Encounter, hexes: Iterable[Hex] | Region, darkness: int | None) -> list[Event]:
    """With None they follow the map's darkness again."""
    sheet, paint = replace(encounter.board, chunks=encounter.board.lighting.areas), paint_of(darkness)
    chunks = hexes.painted(sheet, paint) if isinstance(hexes, Region) else sheet.painted(hexes, paint)
    return [DarknessPainted(chunks)] if chunks else []


def change_light(encounter: Encounter, old: Light | None, new: Light | None) -> list[Event]:
    """Add a light, remove one, or put one in the place of another."""
    lights = encounter.board.lighting.lights
    if old is None:
        limits.at_most(len(lights) + 1, limits.LIGHTS, "lights")
    if old == new or (old and old not in lights):
        return []
    return [LightsChanged((new,) if new else (), (old,) if old else ())]


def hand_out(figures: Iterable[Figure], yards: float) -> list[Event]:
    """Each then holds a burning light. With 0 yards, none does."""
    return [Changed(figure.id, sheet=with_torch(figure.sheet, yards)) for figure in figures]
