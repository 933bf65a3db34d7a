"""What the players' figures see, and what they remember."""

from collections.abc import Collection
from functools import lru_cache

import numpy as np
import shapely
from msgspec import Struct
from msgspec.structs import replace

from hexboard.basics.caching import by_identity
from hexboard.geometry import Hex
from hexboard.model import Encounter, FigureId, Patch
from hexboard.sight.ground import Area, area_of, field_of_view, joined
from hexboard.spatial import walls_of


class Veil(Struct, frozen=True, eq=False):
    """The fog at one instant. While nothing changes it is the same object."""

    known: Area
    lit: Area  # the part of that which is in sight now


def eyes_of(encounter: Encounter) -> list[tuple[str, Hex]]:
    """The side and hex of each of the players' figures that is still in the fight."""
    players = encounter.fog.players
    return [(each.side, each.at) for each in encounter.figures.values() if each.side in players and not each.down]


def veil_of(encounter: Encounter) -> Veil | None:
    fog, knowledge = encounter.fog, encounter.knowledge
    if not fog.on:
        return None
    fields = tuple(field_of_view(encounter.board, at, fog.sight) for _, at in eyes_of(encounter))
    memories = (*(area_of(knowledge.explored.get(side, ())) for side in fog.players), area_of(knowledge.by_hand))
    return _veil(fields, _known(memories, covered := _covered(knowledge.by_hand)), covered)


def hexes_seen(encounter: Encounter, hexes: Collection[Hex]) -> set[Hex]:
    """Those of `hexes` whose centres the players can see, by the same line of sight as the rules use."""
    if not encounter.fog.on or not hexes:
        return set(hexes)
    layout, walls, wanted = encounter.board.layout, walls_of(encounter.board).opaque, list(hexes)
    centres = np.array([layout.centre(at) for at in wanted])
    seen = np.zeros(len(wanted), bool)
    for eye in {layout.centre(at) for _, at in eyes_of(encounter)}:
        near = np.flatnonzero(~seen & (np.hypot(*(centres - eye).T) < encounter.fog.sight + 0.25))
        if near.size:
            lines = np.stack([np.broadcast_to(eye, (near.size, 2)), centres[near]], axis=1)
            seen[np.delete(near, walls.touching(lines))] = True
    seen &= ~shapely.contains_xy(_covered(encounter.knowledge.by_hand), centres)
    return {at for at, is_seen in zip(wanted, seen, strict=True) if is_seen}


def figures_seen(encounter: Encounter) -> set[FigureId]:
    """The players always know where their own figures are. They see another if they see any of it."""
    figures, players = encounter.figures.values(), encounter.fog.players
    others = [each for each in figures if each.side not in players and not each.hidden]
    seen = hexes_seen(encounter, {at for each in others for at in each.hexes})
    own = {each.id for each in figures if each.side in players}
    return own | {each.id for each in others if not seen.isdisjoint(each.hexes)}


@by_identity(8)
def _covered(by_hand: tuple[Patch, ...]) -> Area:
    return area_of(tuple(replace(patch, hides=not patch.hides) for patch in by_hand))


@lru_cache(8)
def _known(memories: tuple[Area, ...], covered: Area) -> Area:
    return joined(memories).difference(covered)


@lru_cache(8)
def _veil(fields: tuple[Area, ...], known: Area, covered: Area) -> Veil:
    return Veil(known, joined(fields).difference(covered))
