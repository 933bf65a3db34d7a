"""Decoding the pictures that an encounter holds."""

from functools import lru_cache

from PySide6.QtCore import QBuffer, QByteArray, QSize, Qt
from PySide6.QtGui import QImage, QImageReader

from hexboard.basics import limits
from hexboard.basics.errors import BadInput

_PORTRAIT = QSize(256, 256)


def read_portrait(data: bytes) -> QImage:
    buffer = QBuffer()
    buffer.setData(QByteArray(data))
    reader = QImageReader(buffer)
    reader.setAutoTransform(True)
    size = reader.size()
    limits.at_most(max(size.width(), size.height()), limits.PICTURE_SIDE, "pixels a side")
    if size.width() > _PORTRAIT.width():
        reader.setScaledSize(size.scaled(_PORTRAIT, Qt.AspectRatioMode.KeepAspectRatioByExpanding))
    image = reader.read()
    if image.isNull():
        raise BadInput(f"this is not a picture that can be read ({reader.errorString()})")
    return image


@lru_cache(maxsize=256)
def portrait(data: bytes | None) -> QImage | None:
    """A token's picture. Where it is missing or broken the token shows its initials."""
    try:
        return read_portrait(data) if data else None
    except BadInput:
        return None
