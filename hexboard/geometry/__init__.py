"""Hexes, directions and how they lie on the page."""

from hexboard.geometry.hexes import Arc, Direction, Hex
from hexboard.geometry.layout import RADIUS, ROW_PITCH, Layout, Point

__all__ = ["RADIUS", "ROW_PITCH", "Arc", "Direction", "Hex", "Layout", "Point"]
