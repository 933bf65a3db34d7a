"""Pieces of ground: as the patches that a fight keeps, and as shapely areas."""

from collections import deque
from collections.abc import Iterable
from functools import cache
from itertools import groupby

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from hexboard.geometry import Hex, Layout
from hexboard.model import Patch
from hexboard.model.board import CHUNK, chunk_place
from hexboard.model.fog import GRAIN
from hexboard.sight.sweep import Corners
from hexboard.timeline import Ledger

Area = BaseGeometry
NOWHERE: Area = shapely.Polygon()

_sums: deque[tuple[Ledger[Patch], bool, Area]] = deque(maxlen=16)


def packed(corners: Corners) -> bytes:
    """A ring of points as bytes. It starts from the least corner, so that one shape is always the same bytes."""
    grains = (corners / GRAIN).round().astype("<i4")
    return np.roll(grains, -np.lexsort(grains.T)[0], axis=0).tobytes()


def rings_of(patch: Patch) -> list[Corners]:
    return [np.frombuffer(ring, "<i4").reshape(-1, 2) * GRAIN + patch.origin for ring in patch.rings]


def patches_of(area: Area, *, hides: bool = False) -> tuple[Patch, ...]:
    outlines = (shapely.get_rings(each) for each in polygons(area))
    return tuple(
        Patch((0, 0), tuple(packed(shapely.get_coordinates(ring)[:-1]) for ring in rings), hides) for rings in outlines
    )


def shape_of(patch: Patch) -> Area:
    outline, *holes = rings_of(patch)
    return shapely.make_valid(shapely.Polygon(outline, holes), method="structure", keep_collapsed=False)


def area_of(patches: Ledger[Patch], *, hidden: bool = False) -> Area:
    """The ground that was last shown, or that was last `hidden`."""
    # Patches are only ever added at the end, so an earlier sum has usually done most of the work.
    earlier = ((len(old), area) for old, kind, area in tuple(_sums) if kind == hidden and patches.grew_from(old))
    done, area = max(earlier, key=lambda known: known[0], default=(0, NOWHERE))
    if done < len(patches):
        for hides, run in groupby(patches.since(done), lambda patch: patch.hides):
            piece = joined(map(shape_of, run))
            area = area.union(piece) if hides == hidden else area.difference(piece)
        _sums.append((patches, hidden, area))
    return area


def polygons(area: Area) -> list[shapely.Polygon]:
    return [part for part in shapely.get_parts(area) if isinstance(part, shapely.Polygon) and not part.is_empty]


def hexes_area(layout: Layout, hexes: Iterable[Hex]) -> Area:
    """The ground under some hexes, a little over size, so that neighbours leave no crack between them."""
    return joined(shapely.Polygon(layout.corners(at)).buffer(2 * GRAIN, join_style="mitre") for at in hexes)


def block_centres(layout: Layout, key: int) -> Corners:
    """Of the hexes in one block of terrain, in the order of its bytes."""
    across, down = chunk_place(key)
    return _first_block(layout) + layout.centre(layout.hex(across * CHUNK + 1, down * CHUNK + 1))


@cache
def _first_block(layout: Layout) -> Corners:
    # Blocks are an even number of hexes across, so all are staggered alike.
    return np.array([layout.centre(at) for at in layout.hexes(range(1, CHUNK + 1), range(1, CHUNK + 1))])


def joined(areas: Iterable[Area]) -> Area:
    parts = [area for area in areas if not area.is_empty]
    return shapely.union_all(parts) if parts[1:] else next(iter(parts), NOWHERE)
