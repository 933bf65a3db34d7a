"""Decoding the pictures that an encounter holds."""

import math
from threading import Lock

from PySide6.QtCore import QBuffer, QByteArray, QSize, Qt
from PySide6.QtGui import QImage, QImageReader

from hexboard.basics import limits
from hexboard.basics.caches import by_value
from hexboard.basics.errors import BadInput

_PORTRAIT = QSize(256, 256)
_MOST_MEGABYTES = 4 * limits.PICTURE_SIDE**2 // 2**20 + 1  # Qt's own limit is lower than ours
_KEPT_BYTES = 300_000_000
_SMALLEST = 64  # pixels


def read_portrait(data: bytes) -> QImage:
    return _read(data, _PORTRAIT)


def _read(data: bytes, enough: QSize | None = None) -> QImage:
    buffer = QBuffer()
    buffer.setData(QByteArray(data))
    QImageReader.setAllocationLimit(_MOST_MEGABYTES)
    reader = QImageReader(buffer)
    try:
        return _decoded(reader, enough)
    finally:
        reader.setDevice(None)  # type: ignore[arg-type]  # the TIFF plug-in crashes if it outlives the buffer


def _decoded(reader: QImageReader, enough: QSize | None) -> QImage:
    reader.setAutoTransform(True)
    size = reader.size()
    limits.at_most(max(size.width(), size.height()), limits.PICTURE_SIDE, "pixels a side")
    if enough and size.width() > enough.width():
        reader.setScaledSize(size.scaled(enough, Qt.AspectRatioMode.KeepAspectRatioByExpanding))
    image = reader.read()
    if image.isNull():
        raise BadInput(f"this is not a picture that can be read ({reader.errorString()})")
    return image


@by_value(256)
def portrait(data: bytes | None) -> QImage | None:
    """A token's picture. Where it is missing or broken the token shows its initials."""
    try:
        return read_portrait(data) if data else None
    except BadInput:
        return None


class Pyramid:
    """A picture and its halvings, so that drawing it small touches few pixels."""

    def __init__(self, image: QImage) -> None:
        formats = QImage.Format
        image.convertTo(formats.Format_ARGB32_Premultiplied if image.hasAlphaChannel() else formats.Format_RGB32)
        self.levels = [image]
        while max(image.width(), image.height()) > _SMALLEST:
            image = resized(image, image.width() / 2, image.height() / 2)
            self.levels.append(image)

    @property
    def full(self) -> QImage:
        return self.levels[0]

    def at_scale(self, scale: float) -> QImage:
        """The smallest copy that is sharp when one of the picture's pixels covers `scale` of the device's."""
        return self.levels[min(halvings(scale), len(self.levels) - 1)]


_pyramids: dict[bytes, Pyramid | None] = {}  # the latest used is the last
_pyramids_lock = Lock()  # an import decodes ahead, in a thread of its own


def pyramid(data: bytes | None) -> Pyramid | None:
    """Decoded once. None where the picture is missing or broken."""
    if not data:
        return None
    with _pyramids_lock:
        if data in _pyramids:
            _pyramids[data] = found = _pyramids.pop(data)
            return found
    try:
        found = Pyramid(_read(data))
    except BadInput:
        found = None
    with _pyramids_lock:
        # The newest is not counted, so that the largest picture allowed does not push out everything else.
        while sum(each.full.sizeInBytes() for each in _pyramids.values() if each) > _KEPT_BYTES:
            del _pyramids[next(iter(_pyramids))]
        _pyramids[data] = found
    return found


def halvings(scale: float) -> int:
    return math.floor(-math.log2(scale)) if 0 < scale < 1 else 0


def resized(image: QImage, width: float, height: float) -> QImage:
    size = QSize(max(1, math.ceil(width)), max(1, math.ceil(height)))
    return image.scaled(size, Qt.AspectRatioMode.IgnoreAspectRatio, Qt.TransformationMode.SmoothTransformation)
