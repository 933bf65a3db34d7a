"""The pictures that a GM chooses for tokens."""

from PySide6.QtCore import QBuffer, Qt
from PySide6.QtGui import QIcon, QImageWriter, QPixmap

from hexboard.render.pictures import portrait, read_portrait

_SMALL_ENOUGH = 200_000  # bytes


def token_picture(data: bytes) -> bytes:
    """Checked, and no larger than a token needs, so that a photograph does not swell every save."""
    image = read_portrait(data)
    if len(data) <= _SMALL_ENOUGH:
        return data
    buffer = QBuffer()
    QImageWriter(buffer, b"png").write(image)
    return bytes(buffer.data().data())


def icon_of(data: bytes | None) -> QIcon:
    if (image := portrait(data)) is None:
        return QIcon()
    side = min(image.width(), image.height())
    square = image.copy((image.width() - side) // 2, 0, side, side)
    return QIcon(QPixmap.fromImage(square.scaledToWidth(96, Qt.TransformationMode.SmoothTransformation)))
