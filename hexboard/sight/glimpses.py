"""The ground that a figure really sees: the part of its look that is not in total darkness."""

from collections.abc import Iterable, Iterator
from functools import cached_property

import numpy as np
import shapely
from msgspec import Struct

from hexboard.basics import limits
from hexboard.basics.caches import by_value
from hexboard.geometry import Hex, Layout
from hexboard.model import Board, Encounter, Figure, Patch
from hexboard.model.board import CHUNK, chunk_place
from hexboard.model.fog import GRAIN
from hexboard.model.light import BRIGHT_SHARE, TOTAL_DARKNESS, Light, paint_of
from hexboard.sight.ground import Area, block_centres, joined, patches_of, polygons, shape_of
from hexboard.sight.lamps import Lamps, carried_lamps, fixed_lamps
from hexboard.sight.looks import look_from, pool_of
from hexboard.sight.senses import senses_of

_PAST_THE_CENTRE = 0.3  # hex widths, so that a bright hex looks bright
_SHY = 1.5 * GRAIN  # a look and a pool on either side of one wall may overlap by this much, through rounding


class Glow(Struct, frozen=True):
    """A light, and the ground that it is seen to shine on."""

    light: Light
    patches: tuple[Patch, ...]


def ground_seen(encounter: Encounter, figure: Figure) -> tuple[Patch, ...]:
    board = encounter.board
    lighting, look = board.lighting, look_from(board, figure.at, encounter.fog.sight)
    if not lighting.has_darkness or senses_of(figure.sheet).dark:
        return (look,)
    unaided = _unaided(board, look)
    if unaided == (look,):
        return unaided
    return (*unaided, *(patch for glow in glows_in(encounter, look) for patch in glow.patches))


def glows_in(encounter: Encounter, look: Patch) -> tuple[Glow, ...]:
    """What every light adds to one look."""
    reach = encounter.fog.sight
    return *_glows(fixed_lamps(encounter.board), look, reach), *_glows(carried_lamps(encounter), look, reach)


def every_glow(encounter: Encounter) -> tuple[Glow, ...]:
    """For the GM, who sees all."""
    if not encounter.board.lighting.has_darkness:
        return ()
    return *_whole(fixed_lamps(encounter.board)), *_whole(carried_lamps(encounter))


def bright_part(glow: Glow) -> tuple[Patch, ...]:
    """Where it leaves no penalty."""
    disc = shapely.Point(glow.light.point).buffer(glow.light.yards * BRIGHT_SHARE + _PAST_THE_CENTRE)
    return tuple(part for patch in glow.patches for part in patches_of(shape_of(patch).intersection(disc)))


@by_value(8)
def _whole(lamps: Lamps) -> tuple[Glow, ...]:
    return tuple(Glow(light, (pool_of(lamps.walls, light),)) for light in lamps.lights)


class _Pools:
    """The shapes of some lights' pools, in a tree."""

    def __init__(self, lamps: Lamps) -> None:
        self.glows = _whole(lamps)

    @cached_property
    def tree(self) -> shapely.STRtree:
        return shapely.STRtree([_inside(glow.patches[0]) for glow in self.glows])


_pools = by_value(8)(_Pools)


@by_value(1024)
def _glows(lamps: Lamps, look: Patch, reach: int) -> tuple[Glow, ...]:
    pools = _pools(lamps)
    # A torch in the hand lights nothing that its bearer cannot see.
    own = [glow for glow in pools.glows if glow.light.point == look.origin and glow.light.yards <= reach]
    if len(own) == len(pools.glows):
        return tuple(own)
    shape = _shape(look)
    met = np.sort(pools.tree.query(shape, "intersects")).tolist()
    others = (pools.glows[number] for number in met if pools.glows[number] not in own)
    return *own, *(seen for glow in others if (seen := _part_seen(glow, look)).patches)


@by_value(1024)
def _part_seen(glow: Glow, look: Patch) -> Glow:
    return Glow(glow.light, _solid(_inside(glow.patches[0]).intersection(_shape(look))))


def _solid(area: Area) -> tuple[Patch, ...]:
    """Without the slivers that rounding leaves along a wall."""
    return tuple(patch for part in polygons(area) if part.area > _SHY * part.length for patch in patches_of(part))


_shape = by_value(64)(shape_of)


@by_value(2 * limits.LIGHTS)
def _inside(pool: Patch) -> Area:
    return shape_of(pool).buffer(-_SHY, join_style="mitre")


def _unaided(board: Board, look: Patch) -> tuple[Patch, ...]:
    """The part of a look that needs no light."""
    lighting = board.lighting
    black = lighting.darkness == TOTAL_DARKNESS
    blocks = tuple(_blocks_under(board, _shape(look))) if lighting.areas else ()
    if not blocks:
        return () if black else (look,)
    return _cut(look, board.layout, blocks, black)


def _blocks_under(board: Board, area: Area) -> Iterator[tuple[int, bytes]]:
    columns, rows = board.layout.span(*area.bounds)
    for key, data in sorted(board.lighting.areas.items()):
        across, down = (place * CHUNK + 1 for place in chunk_place(key))
        if columns.start - CHUNK < across < columns.stop and rows.start - CHUNK < down < rows.stop:
            yield key, data


@by_value(1024)
def _cut(look: Patch, layout: Layout, blocks: Iterable[tuple[int, bytes]], black: bool) -> tuple[Patch, ...]:
    shape = _shape(look)
    unlike = joined(_unlike_the_map(layout, key, data, black) for key, data in blocks)
    if black:
        return _solid(shape.intersection(unlike))
    return _solid(shape.difference(unlike)) if shape.intersects(unlike) else (look,)


@by_value(256)
def _unlike_the_map(layout: Layout, key: int, data: bytes, black: bool) -> Area:
    """The hexes of a block that are in total darkness, or on a `black` map, those that are not."""
    paints = np.frombuffer(data, np.uint8)
    chosen = (paints > 0) & ((paints == paint_of(TOTAL_DARKNESS)) != black)
    corners = (1 + GRAIN) * np.array(layout.corners(Hex(0, 0)))  # so that neighbours leave no crack
    return shapely.union_all(shapely.polygons(block_centres(layout, key)[chosen, None] + corners)).simplify(GRAIN)
