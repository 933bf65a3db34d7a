"""A mosaic's layers as arrays."""

import zlib

import numpy as np
from numpy.typing import NDArray

from hexboard.basics import limits
from hexboard.model.artwork import Layer, Mosaic

Cells = NDArray[np.uint32]


def pack_cells(cells: Cells) -> bytes:
    return zlib.compress(cells.astype("<u4").tobytes(), 1)


def cells_of(mosaic: Mosaic, layer: Layer) -> Cells | None:
    """Tile numbers by [row, column]. None if the layer has none, or they are damaged."""
    if not layer.cells or not all(0 < side <= limits.MAP_SIDE for side in (mosaic.columns, mosaic.rows)):
        return None
    try:
        data = zlib.decompressobj().decompress(layer.cells, 4 * mosaic.columns * mosaic.rows)
        cells: Cells = np.frombuffer(data, "<u4").reshape(mosaic.rows, mosaic.columns)
    except (zlib.error, ValueError):
        return None
    return cells if cells.max() <= len(mosaic.tiles) else None
