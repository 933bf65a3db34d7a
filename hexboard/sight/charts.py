"""The map as far as it is known."""

from collections.abc import Iterable
from itertools import pairwise

import numpy as np
import shapely
from msgspec.structs import replace
from numpy.typing import NDArray

from hexboard.basics.caches import by_identity, by_value
from hexboard.geometry import Hex, Layout
from hexboard.model import Board, Wall, WallKind
from hexboard.model.annotations import Annotation, Template
from hexboard.model.board import CHUNK, chunk_key
from hexboard.model.fog import GRAIN
from hexboard.sight.ground import Area, block_centres
from hexboard.sight.sweep import Segments, segments_of, split_at_crossings
from hexboard.spatial import WallIndex, walls_of

_STUB = 0.03  # a shorter piece is only the end of a wall that meets a known one from behind
_FACE = 4 * GRAIN  # sight ends at a wall, so a wall is known where the ground this far from either face is


def charted(board: Board, known: Area) -> Board:
    """The board without the terrain, walls and annotations outside `known`. A picture is left to the fog's painter."""
    if known.is_empty:
        return replace(board, chunks={}, walls=(), annotations=())
    annotations = tuple(each for each in board.annotations if is_known(board.layout, each, known))
    walls = _walls(walls_of(board).every, known)
    return replace(board, chunks=chunks_within(board.layout, board.chunks, known), walls=walls, annotations=annotations)


def seamless(board: Board) -> Board:
    """The whole board, with no seam or order among its walls to give a secret door away."""
    return replace(board, walls=_seamless(board.walls))


def is_known(layout: Layout, annotation: Annotation, known: Area) -> bool:
    if isinstance(annotation, Template):
        return known.intersects(shapely.MultiPoint([layout.centre(annotation.at), layout.centre(annotation.to)]))
    return known.intersects(shapely.Point(annotation.point))


def wall_is_known(wall: Wall, known: Area) -> bool:
    """Whether any of it is."""
    shapely.prepare(known)
    near = shapely.dwithin(known, shapely.LineString(wall.points), _FACE)
    return bool(near) and len(_clipped(np.array(list(wall.segments()), np.float64), known)[0]) > 0


def chunks_within(layout: Layout, chunks: dict[int, bytes], known: Area) -> dict[int, bytes]:
    """Blocks of a byte a hex, with 0 for every hex outside `known`."""
    if known.is_empty:
        return {}
    columns, rows = layout.span(*known.bounds)
    found = {}
    for down in range(max(rows.start - 1, 0) // CHUNK, rows.stop // CHUNK + 1):
        for across in range(max(columns.start - 1, 0) // CHUNK, columns.stop // CHUNK + 1):
            if data := chunks.get(key := chunk_key(across, down)):
                kinds = np.frombuffer(data, np.uint8)
                if (touching := hexes_touching(layout, key, kinds > 0, known)).any():
                    found[key] = (kinds * touching).tobytes()
    return found


def hexes_touching(layout: Layout, key: int, asked: NDArray[np.bool_], area: Area) -> NDArray[np.bool_]:
    """Of the hexes of one block that are `asked` about, those with a part in an area."""
    shapely.prepare(area)
    corners = 0.98 * np.array(layout.corners(Hex(0, 0)))  # so that a hex behind a wall along its side does not count
    centres, (left, top, right, bottom) = block_centres(layout, key), area.bounds
    asked = asked & ((centres > (left - 1, top - 1)) & (centres < (right + 1, bottom + 1))).all(axis=1)
    found = asked.copy()
    found[asked] = shapely.contains_xy(area, centres[asked])
    doubtful = asked & ~found
    found[doubtful] = shapely.intersects(area, shapely.polygons(centres[doubtful, None] + corners))
    return found


@by_identity(4)
def _seamless(walls: tuple[Wall, ...]) -> tuple[Wall, ...]:
    plain = [segment for wall in walls if wall.kind is WallKind.WALL for segment in wall.segments()]
    pieces = split_at_crossings(np.array(plain, np.float64).reshape(-1, 2, 2))
    return _drawn(pieces, (wall for wall in walls if wall.kind is not WallKind.WALL))


@by_value(4)
def _walls(index: WallIndex, known: Area) -> tuple[Wall, ...]:
    near = index.near(*np.add(known.bounds, (-1, -1, 1, 1)))
    pieces, sources = _clipped(index.segments[near], known)
    owners = index.owners_of(near[sources])
    plain = np.array([wall.kind is WallKind.WALL for wall in owners], bool)
    return _drawn(pieces[plain], {wall for wall in owners if wall.kind is not WallKind.WALL})


def _drawn(plain: Segments, openings: Iterable[Wall]) -> tuple[Wall, ...]:
    """Plain walls are joined up. Order and ids come from their places alone, so most stay as more become known."""
    lines = shapely.multilinestrings(np.asarray(shapely.linestrings(plain), dtype=object))
    merged = shapely.normalize(
        shapely.simplify(shapely.normalize(shapely.line_merge(lines)), 1e-7, preserve_topology=False)
    )
    points, owners = shapely.get_coordinates(shapely.get_parts(merged), return_index=True)
    spots = list(map(tuple, points.round(4).tolist()))
    cuts = [0, *(np.flatnonzero(np.diff(owners)) + 1).tolist(), len(spots)] if spots else []
    runs = (Wall(0, tuple(spots[start:stop])) for start, stop in pairwise(cuts))
    walls = *runs, *sorted(openings, key=lambda wall: wall.points)
    return tuple(replace(wall, id=-abs(hash(wall.points))) for wall in walls)


def _clipped(segments: Segments, area: Area) -> tuple[Segments, NDArray[np.int64]]:
    """The pieces with a face in an area, and the segment that each is from.

    Shapely's own intersection would go round the whole outline once for each segment.
    """
    starts, runs = segments[:, 0], segments[:, 1] - segments[:, 0]
    lengths = np.hypot(*runs.T)
    aside = runs[:, ::-1] * (1, -1) * (_FACE / lengths.clip(GRAIN))[:, None]
    every = np.arange(len(segments))
    faces, shares = _crossings(np.concatenate([segments + aside[:, None], segments - aside[:, None]]), area)
    sources = np.concatenate([every, every, np.tile(every, 2)[faces]])
    shares = np.concatenate([np.zeros(len(every)), np.ones(len(every)), shares.clip(0, 1)])
    order = np.lexsort((shares, sources))
    sources, shares = sources[order], shares[order]
    points = starts[sources] + runs[sources] * shares[:, None]
    # Between each cut and the next, a segment is either known or not.
    middles, offsets = (points[:-1] + points[1:]) / 2, aside[sources[:-1]]
    shapely.prepare(area)
    known = shapely.contains_xy(area, middles + offsets) | shapely.contains_xy(area, middles - offsets)
    first, last = (
        np.flatnonzero(np.diff(known & (sources[:-1] == sources[1:]), prepend=False, append=False)).reshape(-1, 2).T
    )
    kept = (shares[last] - shares[first]) * lengths[sources[first]] > _STUB
    return np.stack([points[first], points[last]], axis=1).round(9)[kept], sources[first][kept]


def _crossings(lines: Segments, area: Area) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
    """For each place where a line crosses the outline of an area: which line, and how far along it."""
    edges = segments_of(shapely.get_parts(area.boundary))
    tree = shapely.STRtree(np.asarray(shapely.linestrings(edges), dtype=object))
    line, edge = tree.query(np.asarray(shapely.linestrings(lines), dtype=object), "intersects")
    normals = (edges[edge, 1] - edges[edge, 0])[:, ::-1] * (1, -1)
    ahead, pace = (((ends - lines[line, 0]) * normals).sum(axis=1) for ends in (edges[edge, 0], lines[line, 1]))
    return line[pace != 0], ahead[pace != 0] / pace[pace != 0]
