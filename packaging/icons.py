"""The program's icon in the forms that each desktop wants, all drawn from the one SVG."""

import shutil
import struct
from pathlib import Path

from PySide6.QtCore import QBuffer, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from hexboard.basics.places import bundled

_SVG = bundled("resources", "icons", "hexboard.svg")
_SIZES = (16, 24, 32, 48, 64, 128, 256)
_APPLE_SIZES = {b"ic11": 32, b"ic12": 64, b"ic07": 128, b"ic08": 256, b"ic09": 512, b"ic10": 1024}


def write_icons(folder: Path) -> None:
    """`hexboard.ico`, `hexboard.icns`, and a `hicolor` theme for Linux."""
    pictures = {size: _png(size) for size in {*_SIZES, *_APPLE_SIZES.values()}}
    for size in _SIZES:
        (_themed(folder, f"{size}x{size}") / "hexboard.png").write_bytes(pictures[size])
    shutil.copyfile(_SVG, _themed(folder, "scalable") / "hexboard.svg")
    (folder / "hexboard.ico").write_bytes(_ico(pictures))
    (folder / "hexboard.icns").write_bytes(_icns(pictures))


def _themed(folder: Path, size: str) -> Path:
    place = folder / "hicolor" / size / "apps"
    place.mkdir(parents=True, exist_ok=True)
    return place


def _png(size: int) -> bytes:
    image, buffer = QImage(size, size, QImage.Format.Format_ARGB32_Premultiplied), QBuffer()
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(str(_SVG)).render(painter)
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def _ico(pictures: dict[int, bytes]) -> bytes:
    """Qt's own writers put only one size in a file."""
    index, offset = struct.pack("<3H", 0, 1, len(_SIZES)), 6 + 16 * len(_SIZES)
    for size in _SIZES:
        index += struct.pack("<4B2H2I", size % 256, size % 256, 0, 0, 1, 32, len(pictures[size]), offset)
        offset += len(pictures[size])
    return index + b"".join(pictures[size] for size in _SIZES)


def _icns(pictures: dict[int, bytes]) -> bytes:
    def chunk(tag: bytes, data: bytes) -> bytes:
        return tag + struct.pack(">I", 8 + len(data)) + data

    return chunk(b"icns", b"".join(chunk(tag, pictures[size]) for tag, size in _APPLE_SIZES.items()))
