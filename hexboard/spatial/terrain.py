"""Terrain as arrays, for just the part of the map that is wanted."""

import numpy as np
from numpy.typing import NDArray

from hexboard.model.board import CHUNK, Board, chunk_key

OFF_MAP = 255


def terrain_block(board: Board, columns: range, rows: range) -> NDArray[np.uint8]:
    """Terrain indexes by [row, column], with OFF_MAP beyond the edges."""
    block = np.full((len(rows), len(columns)), OFF_MAP, np.uint8)
    x0, y0 = columns.start - 1, rows.start - 1
    left, right = max(x0, 0), min(columns.stop - 1, board.columns)
    top, bottom = max(y0, 0), min(rows.stop - 1, board.rows)
    if left >= right or top >= bottom:
        return block
    block[top - y0 : bottom - y0, left - x0 : right - x0] = 0
    for down in range(top // CHUNK, (bottom - 1) // CHUNK + 1):
        for across in range(left // CHUNK, (right - 1) // CHUNK + 1):
            if data := board.chunks.get(chunk_key(across, down)):
                chunk = np.frombuffer(data, np.uint8).reshape(CHUNK, CHUNK)
                x, y = across * CHUNK, down * CHUNK
                a, b, c, d = max(top, y), min(bottom, y + CHUNK), max(left, x), min(right, x + CHUNK)
                block[a - y0 : b - y0, c - x0 : d - x0] = chunk[a - y : b - y, c - x : d - x]
    return block


def terrain_under(board: Board, qs: range, rs: range) -> NDArray[np.uint8]:
    """Terrain indexes by axial [q, r]."""
    q = np.arange(qs.start, qs.stop, dtype=np.int32)[:, None]
    r = np.arange(rs.start, rs.stop, dtype=np.int32)[None, :]
    column, row = board.layout.offset_of(q, r)
    columns = range(int(column.min()), int(column.max()) + 1)
    rows = range(int(row.min()), int(row.max()) + 1)
    under: NDArray[np.uint8] = terrain_block(board, columns, rows)[row - rows.start, column - columns.start]
    return under
