"""The map as far as it is known."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np
import shapely
from msgspec.structs import replace

from hexboard.geometry import Hex, Layout
from hexboard.model import Board, Wall, WallKind
from hexboard.model.annotations import Annotation, Template
from hexboard.model.board import CHUNK, chunk_key
from hexboard.sight.ground import GRAIN, Area
from hexboard.spatial import WallIndex, walls_of

_STUB = 0.03  # a shorter piece is only the end of a wall that meets a known one from behind


def charted(board: Board, known: Area) -> Board:
    """Without the terrain, walls and annotations that lie outside `known`. A picture is left to the fog's painter."""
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
    inner, layout = known.buffer(-5 * GRAIN), board.layout
    shapely.prepare(inner)
    columns, rows = layout.span(*known.bounds)
    corners = np.array(layout.corners(Hex(0, 0)))
    # Blocks are an even number of hexes across, so all are staggered alike.
    block = np.array([layout.centre(at) for at in layout.hexes(range(1, CHUNK + 1), range(1, CHUNK + 1))])
    for down in range(max(rows.start - 1, 0) // CHUNK, rows.stop // CHUNK + 1):
        for across in range(max(columns.start - 1, 0) // CHUNK, columns.stop // CHUNK + 1):
            if data := board.chunks.get(key := chunk_key(across, down)):
                kinds = np.frombuffer(data, np.uint8).copy()
                centres = block + layout.centre(layout.hex(across * CHUNK + 1, down * CHUNK + 1))
                doubtful = np.flatnonzero((kinds > 0) & ~shapely.contains_xy(inner, centres))
                kinds[doubtful[~shapely.intersects(inner, shapely.polygons(centres[doubtful, None] + corners))]] = 0
                if kinds.any():
                    yield key, kinds.tobytes()


@lru_cache(4)
def _walls(index: WallIndex, known: Area) -> tuple[Wall, ...]:
    """Plain walls are cut to what is known and joined up, so that no seam gives a secret door away."""
    outer = known.buffer(3 * GRAIN, join_style="bevel")
    shapely.prepare(outer)
    near = index.near(*outer.bounds)
    lines = np.asarray(shapely.linestrings(index.segments[near]), dtype=object)
    touching = shapely.intersects(outer, lines)
    near, lines = near[touching], lines[touching]
    partly = ~shapely.covers(outer, lines)
    lines[partly] = shapely.intersection(lines[partly], outer)
    pieces, sources = shapely.get_parts(lines, return_index=True)
    plain, openings = [], {}
    for piece, source in zip(pieces, near[sources].tolist(), strict=True):
        wall = index.owners[source]
        if piece.length > _STUB and wall.kind is WallKind.WALL:
            plain.append(piece)
        elif piece.length > _STUB:
            openings[wall.id] = wall
    merged = shapely.line_merge(shapely.MultiLineString(plain)).simplify(1e-7).normalize()
    runs = (shapely.get_coordinates(line).round(4).tolist() for line in shapely.get_parts(merged))
    walls = (*(Wall(0, tuple((x, y) for x, y in run)) for run in runs), *openings.values())
    return tuple(replace(wall, id=-number) for number, wall in enumerate(walls, 1))
