"""Pieces of ground as shapely areas: what one figure sees, and what a list of patches adds up to."""

from collections import deque
from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from hexboard.geometry import Hex, Layout, Point
from hexboard.model import Board, Patch
from hexboard.sight.sweep import Segments, split_at_crossings, sweep
from hexboard.spatial import WallIndex, walls_of
from hexboard.spatial.walls import TOUCH

Area = BaseGeometry
NOWHERE: Area = shapely.Polygon()
GRAIN = 0.001  # hex widths. Outlines are rounded to this, so nothing out of sight sways their last digits
_BLOCK = 16  # eyes in one block of the map share the work of splitting its walls

_sums: deque[tuple[tuple[Patch, ...], Area]] = deque(maxlen=32)


def field_of_view(board: Board, eye: Hex, reach: int) -> Area:
    return _field(walls_of(board).opaque, board.bounds(), board.layout.centre(eye), reach)


def area_of(patches: tuple[Patch, ...]) -> Area:
    """Each patch adds to those before it, or if it hides, takes from them."""
    # Patches are only ever added at the end, so an earlier sum has usually done most of the work.
    earlier = (known for known in _sums if patches[: len(known[0])] == known[0])
    done, area = max(earlier, key=lambda known: len(known[0]), default=((), NOWHERE))
    if len(done) < len(patches):
        for hides, run in groupby(patches[len(done) :], lambda patch: patch.hides):
            piece = joined(map(_polygon, run))
            area = area.difference(piece) if hides else area.union(piece)
        _sums.append((patches, area))
    return area


def patches_of(area: Area, *, hides: bool = False) -> tuple[Patch, ...]:
    def points(ring: shapely.LinearRing) -> tuple[Point, ...]:
        return tuple((round(x, 3), round(y, 3)) for x, y in shapely.get_coordinates(ring)[:-1].tolist())

    return tuple(Patch(points(each.exterior), tuple(map(points, each.interiors)), hides) for each in polygons(area))


def polygons(area: Area) -> list[shapely.Polygon]:
    return [part for part in shapely.get_parts(area) if isinstance(part, shapely.Polygon) and not part.is_empty]


def hexes_area(layout: Layout, hexes: Iterable[Hex]) -> Area:
    """A little over size, so that neighbours leave no crack between them."""
    return joined(shapely.Polygon(layout.corners(at)).buffer(2 * GRAIN, join_style="mitre") for at in hexes)


def joined(areas: Iterable[Area]) -> Area:
    return shapely.union_all([NOWHERE, *areas])


def _polygon(patch: Patch) -> Area:
    if any(len(ring) < 3 for ring in (patch.outline, *patch.holes)):
        return NOWHERE
    return shapely.make_valid(shapely.Polygon(patch.outline, patch.holes), method="structure", keep_collapsed=False)


@lru_cache(256)
def _field(walls: WallIndex, bounds: tuple[float, float, float, float], eye: Point, reach: int) -> Area:
    if walls.touches(eye, (eye[0] + TOUCH, eye[1])):
        return shapely.Point(eye).buffer(0.4)  # inside a wall, from where the rules see nothing
    segments = _walls_about(walls, int(eye[0] // _BLOCK), int(eye[1] // _BLOCK), reach)
    seen = shapely.intersection(sweep(segments, eye, reach + 0.5), shapely.box(*bounds))
    rounded = shapely.set_precision(shapely.MultiPolygon(polygons(seen)).simplify(1e-7), GRAIN)
    return shapely.set_precision(rounded, 0).normalize()  # or all that is made from it would be rounded too


@lru_cache(16)
def _walls_about(walls: WallIndex, across: int, down: int, reach: int) -> Segments:
    corner = np.array([across, down]) * _BLOCK
    return split_at_crossings(walls.segments[walls.near(*corner - reach - 1, *corner + _BLOCK + reach + 1)])
