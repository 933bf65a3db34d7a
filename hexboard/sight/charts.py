"""The map as far as it is known."""

from collections.abc import Iterator

import numpy as np
import shapely
from msgspec.structs import replace
from numpy.typing import NDArray

from hexboard.basics.caches import by_value
from hexboard.geometry import Hex, Layout
from hexboard.model import Board, Wall, WallKind
from hexboard.model.annotations import Annotation, Template
from hexboard.model.board import CHUNK, chunk_key
from hexboard.model.fog import GRAIN
from hexboard.sight.ground import Area, block_centres
from hexboard.sight.sweep import Segments, segments_of
from hexboard.spatial import WallIndex, walls_of

_STUB = 0.03  # a shorter piece is only the end of a wall that meets a known one from behind
_FACE = 4 * GRAIN  # sight ends at a wall, so a wall is known where the ground this far from either face is


def charted(board: Board, known: Area) -> Board:
    """The board without the terrain, walls and annotations outside `known`. A picture is left to the fog's painter."""
    if known.is_empty:
        return replace(board, chunks={}, walls=(), annotations=())
    annotations = tuple(each for each in board.annotations if _is_known(board.layout, each, known))
    walls = _walls(walls_of(board).every, known)
    return replace(board, chunks=dict(_chunks(board, known)), walls=walls, annotations=annotations)


def _is_known(layout: Layout, annotation: Annotation, known: Area) -> bool:
    if isinstance(annotation, Template):
        return known.intersects(shapely.MultiPoint([layout.centre(annotation.at), layout.centre(annotation.to)]))
    return known.intersects(shapely.Point(annotation.point))


def _chunks(board: Board, known: Area) -> Iterator[tuple[int, bytes]]:
    layout = board.layout
    shapely.prepare(known)
    columns, rows = layout.span(*known.bounds)
    corners = 0.98 * np.array(layout.corners(Hex(0, 0)))  # so that a hex behind a wall along its side does not count
    for down in range(max(rows.start - 1, 0) // CHUNK, rows.stop // CHUNK + 1):
        for across in range(max(columns.start - 1, 0) // CHUNK, columns.stop // CHUNK + 1):
            if data := board.chunks.get(key := chunk_key(across, down)):
                kinds = np.frombuffer(data, np.uint8).copy()
                centres = block_centres(layout, key)
                doubtful = np.flatnonzero((kinds > 0) & ~shapely.contains_xy(known, centres))
                kinds[doubtful[~shapely.intersects(known, shapely.polygons(centres[doubtful, None] + corners))]] = 0
                if kinds.any():
                    yield key, kinds.tobytes()


@by_value(4)
def _walls(index: WallIndex, known: Area) -> tuple[Wall, ...]:
    """Plain walls are cut to what is known and joined up, so that no seam gives a secret door away."""
    near = index.near(*np.add(known.bounds, (-1, -1, 1, 1)))
    pieces, sources = _clipped(index.segments[near], known)
    plain, openings = [], {}
    for piece, source in zip(pieces.tolist(), near[sources].tolist(), strict=True):
        wall = index.owners[source]
        if wall.kind is WallKind.WALL:
            plain.append(piece)
        else:
            openings[wall.id] = wall
    merged = shapely.line_merge(shapely.MultiLineString(plain)).simplify(1e-7).normalize()
    runs = (shapely.get_coordinates(line).round(4).tolist() for line in shapely.get_parts(merged))
    walls = (*(Wall(0, tuple((x, y) for x, y in run)) for run in runs), *openings.values())
    return tuple(replace(wall, id=-number) for number, wall in enumerate(walls, 1))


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
