"""The cells of a Tiled layer, from any of its encodings."""

import base64
import zlib

import numpy as np
import zstandard

from hexboard.basics.errors import BadInput, shown
from hexboard.files.importers.maps.tiled_format import Chunk, LayerRecord
from hexboard.spatial.mosaics import Cells

_ZLIB_OR_GZIP = 32 + zlib.MAX_WBITS


def read_cells(chunk: Chunk, layer: LayerRecord) -> Cells:
    """Tile ids with their flags, by [row, column]."""
    count = chunk.width * chunk.height
    if isinstance(chunk.data, list):
        cells = _numbers(chunk.data, count)
    elif not isinstance(chunk.data, str):
        raise BadInput("it has no tile data")
    elif layer.encoding == "csv":
        cells = _numbers(chunk.data.strip().rstrip(",").split(",", count), count)
    elif layer.encoding == "base64":
        data = _unpacked(chunk.data, layer.compression, 4 * count)
        _check_count(len(data) // 4, count)
        cells = np.frombuffer(data, "<u4", count)
    else:
        raise BadInput(f"unknown encoding {shown(layer.encoding)}")
    return cells.reshape(chunk.height, chunk.width)


def _numbers(written: list[str] | list[object], count: int) -> Cells:
    _check_count(len(written), count)
    try:
        return np.fromiter(written, np.uint32, count)
    except (ValueError, TypeError, OverflowError):
        raise BadInput("its tile data holds something that is not a tile number") from None


def _unpacked(text: str, compression: str, size: int) -> bytes:
    """The unpacked data, but never much more than `size` bytes, however much it would unpack to."""
    try:
        data = base64.b64decode(text)
        if compression in ("zlib", "gzip"):
            inflater = zlib.decompressobj(_ZLIB_OR_GZIP)
            data = inflater.decompress(data, size + 4)
            if len(data) <= size and not inflater.eof:
                raise ValueError
        elif compression == "zstd":
            data = zstandard.ZstdDecompressor().stream_reader(data).read(size + 4)
        elif compression:
            raise BadInput(f"unknown compression {shown(compression)}")
    except (ValueError, zlib.error, zstandard.ZstdError):
        raise BadInput(f"its {compression or 'base64'} data is cut off or damaged") from None
    return data


def _check_count(found: int, wanted: int) -> None:
    if found > wanted:
        raise BadInput(f"it holds more than the {wanted:,} cells that its size allows")
    if found < wanted:
        raise BadInput(f"it is cut off: it holds {found:,} of its {wanted:,} cells")
