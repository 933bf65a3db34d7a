"""Colours as different eyes see them."""

import numpy as np
from PySide6.QtGui import QColor

# On linear RGB, at full severity, from Machado, Oliveira and Fernandes (2009).
EYES = {
    "usual": np.eye(3),
    "protanopia": np.array([[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]]),
    "deuteranopia": np.array([[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]]),
    "tritanopia": np.array([[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]]),
}
_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])


def linear(colour):
    rgb = np.array(QColor(colour).getRgbF()[:3])
    return np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)


def contrast(one, other):
    """The ratio of the Web Content Accessibility Guidelines."""
    darker, lighter = sorted(_XYZ[1] @ linear(each) for each in (one, other))
    return (lighter + 0.05) / (darker + 0.05)


def difference(one, other, eye):
    """The distance in CIELAB. About 2 can just be seen side by side."""
    return float(np.linalg.norm(_lab(one, eye) - _lab(other, eye)))


def _lab(colour, eye):
    xyz = _XYZ @ np.clip(EYES[eye] @ linear(colour), 0, 1) / _XYZ.sum(axis=1)
    x, y, z = np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116)
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])
