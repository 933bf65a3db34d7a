"""Recognising and measuring a picture without decoding it, so that one too big is refused at once."""

import re
import struct
import zlib
from collections.abc import Callable

from hexboard.basics import limits
from hexboard.basics.errors import BadInput

Size = tuple[int, int]

_JPEG_FRAMES = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}
_MOST_JPEG_SEGMENTS = 10_000
_EXIF_ORIENTATION = 0x0112
_TIFF_WIDTH, _TIFF_HEIGHT, _TIFF_SHORT = 256, 257, 3


class BrokenPicture(BadInput):
    """Where it is only part of a file, the rest still loads."""


def is_picture(data: bytes) -> bool:
    return any(re.match(mark, data, re.DOTALL) for mark in _FORMATS)


def picture_size(data: bytes) -> Size:
    for mark, (name, measure) in _FORMATS.items():
        if re.match(mark, data, re.DOTALL):
            try:
                return measure(data)
            except (struct.error, ValueError, IndexError):
                raise BrokenPicture(f"this {name} is cut off or damaged") from None
    raise BrokenPicture("this is not a PNG, JPEG, WebP or TIFF")


def _allowed(width: int, height: int) -> Size:
    limits.at_most(max(width, height), limits.PICTURE_SIDE, "pixels a side")
    _expect(min(width, height) > 0)
    return width, height


def _expect(sound: bool) -> None:
    if not sound:
        raise ValueError


def _png(data: bytes) -> Size:
    _expect(data[12:16] == b"IHDR")
    size, at, kind, view = _allowed(*struct.unpack_from(">II", data, 16)), 8, b"", memoryview(data)
    while kind != b"IEND":
        length, kind = struct.unpack_from(">I4s", data, at)
        end = at + 8 + length
        (check,) = struct.unpack_from(">I", data, end)
        _expect(kind.isalpha() and (kind[:1].islower() or zlib.crc32(view[at + 4 : end]) == check))
        at = end + 4
    return size


def _jpeg(data: bytes) -> Size:
    at, sideways = 2, False
    for _ in range(_MOST_JPEG_SEGMENTS):
        _expect(data[at] == 0xFF)
        marker, length = struct.unpack_from(">BH", data, at + 1)
        if marker in _JPEG_FRAMES:
            height, width = _allowed(*struct.unpack_from(">HH", data, at + 5))
            _expect(data.rfind(b"\xff\xd9") > at)
            return (height, width) if sideways else (width, height)
        if marker == 0xE1 and data.startswith(b"Exif\0\0", at + 4):
            sideways = _lies_sideways(data[at + 10 : at + 2 + length])
        at += 1 if marker == 0xFF else 2 + length
    raise ValueError


def _lies_sideways(exif: bytes) -> bool:
    """A phone stores an upright photograph on its side, and says so."""
    try:
        return 5 <= _tiff_tags(exif).get(_EXIF_ORIENTATION, 1) <= 8
    except struct.error:
        return False


def _tiff_tags(data: bytes) -> dict[int, int]:
    """The numbers in the first directory of a TIFF, which is also the form of a photograph's Exif."""
    order = "<" if data.startswith(b"II") else ">"
    (start,) = struct.unpack_from(f"{order}I", data, 4)
    (count,) = struct.unpack_from(f"{order}H", data, start)
    tags = {}
    for at in range(start + 2, start + 2 + 12 * count, 12):
        tag, kind = struct.unpack_from(f"{order}HH", data, at)
        (tags[tag],) = struct.unpack_from(order + ("H" if kind == _TIFF_SHORT else "I"), data, at + 8)
    return tags


def _webp(data: bytes) -> Size:
    kind = data[12:16]
    if kind == b"VP8X":
        width, height = (int.from_bytes(data[at : at + 3], "little") + 1 for at in (24, 27))
    elif kind == b"VP8L":
        (bits,) = struct.unpack_from("<I", data, 21)
        width, height = (bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1
    else:
        _expect(kind == b"VP8 ")
        width, height = (side & 0x3FFF for side in struct.unpack_from("<HH", data, 26))
    size = _allowed(width, height)
    _expect(len(data) >= 8 + int.from_bytes(data[4:8], "little"))
    return size


def _gif(data: bytes) -> Size:
    return _allowed(*struct.unpack_from("<HH", data, 6))


def _bmp(data: bytes) -> Size:
    return _allowed(*map(abs, struct.unpack_from("<ii", data, 18)))


def _tiff(data: bytes) -> Size:
    """Of its first page."""
    tags = _tiff_tags(data)
    width, height = _allowed(tags.get(_TIFF_WIDTH, 0), tags.get(_TIFF_HEIGHT, 0))
    return (height, width) if 5 <= tags.get(_EXIF_ORIENTATION, 1) <= 8 else (width, height)


# Old tilesets come as GIF and BMP too.
_FORMATS: dict[bytes, tuple[str, Callable[[bytes], Size]]] = {
    rb"\x89PNG": ("PNG", _png),
    rb"\xff\xd8\xff": ("JPEG", _jpeg),
    rb"RIFF....WEBP": ("WebP", _webp),
    rb"II\*\0|MM\0\*": ("TIFF", _tiff),
    rb"GIF8[79]a": ("GIF", _gif),
    rb"BM....\0\0\0\0": ("BMP", _bmp),
}
