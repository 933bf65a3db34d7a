"""Telling two fingers on a trackpad from a mouse wheel."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QInputDevice, QWheelEvent


def is_trackpad(event: QWheelEvent) -> bool:
    """Not every platform names the device, but only a wheel turns in whole notches, and only up and down."""
    angle = event.angleDelta()
    named = event.deviceType() is QInputDevice.DeviceType.TouchPad or event.phase() is not Qt.ScrollPhase.NoScrollPhase
    return named or angle.x() != 0 or angle.y() == 0 or angle.y() % 120 != 0


def scroll_of(event: QWheelEvent) -> QPoint:
    """In pixels."""
    return event.angleDelta() / 2 if event.pixelDelta().isNull() else event.pixelDelta()
