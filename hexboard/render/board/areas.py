"""Tinted hexes: reach bands, arcs, watched hexes and markers."""

from collections.abc import Collection, Iterable

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter

from hexboard.geometry import Arc, Hex, Layout
from hexboard.model import Figure, Marker
from hexboard.render.ink import Ink
from hexboard.render.shapes import (
    NO_BRUSH,
    NO_PEN,
    around,
    centre,
    faded,
    font,
    hexagon,
    outline_path,
    pen,
    pill,
    saved,
    text_width,
    write,
)


def paint_tint(painter: QPainter, layout: Layout, hexes: Collection[Hex], colour: str, opacity: float) -> None:
    shape = hexagon(layout, 0.93)
    with saved(painter):
        painter.setPen(NO_PEN)
        painter.setBrush(faded(colour, opacity))
        for at in hexes:
            painter.drawPolygon(shape.translated(centre(layout, at)))


def paint_area(painter: QPainter, layout: Layout, hexes: Collection[Hex], colour: str, *, broken: bool = False) -> None:
    paint_tint(painter, layout, hexes, colour, 0.16)
    style = Qt.PenStyle.DashLine if broken else Qt.PenStyle.SolidLine
    painter.strokePath(outline_path(layout, hexes), pen(faded(colour, 0.85), 2, style))


def paint_arcs(painter: QPainter, layout: Layout, figure: Figure, reach: Collection[Hex], ink: Ink) -> None:
    """The hexsides around a figure, heavy in front and missing behind, and a ring in each hex that it can strike."""
    middle, corners = centre(layout, figure.at), hexagon(layout, 0.97).toList()
    with saved(painter):
        for turn in range(6):
            side = figure.facing.turned(turn)
            arc = figure.at.arc_of(figure.at.neighbour(side), figure.facing)
            if arc is not Arc.BACK:
                front = arc is Arc.FRONT
                painter.setPen(pen(ink.tag, 2.4) if front else pen(ink.tag, 1.4, Qt.PenStyle.DotLine))
                painter.drawLine(middle + corners[side], middle + corners[side.turned(1)])
        painter.setBrush(NO_BRUSH)
        painter.setPen(pen(faded(ink.hurt, 0.6), 1.4))
        for at in reach:
            painter.drawPolygon(hexagon(layout, 0.82).translated(centre(layout, at)))


def paint_markers(painter: QPainter, layout: Layout, markers: Iterable[Marker], ink: Ink) -> None:
    for marker in markers:
        if marker.hexes:
            paint_area(painter, layout, marker.hexes, ink.marker, broken=marker.secret)
            top = min((centre(layout, at) for at in marker.hexes), key=lambda middle: (middle.y(), middle.x()))
            box = around(top + QPointF(0, -25), min(text_width(marker.name, font(10)), 140) + 10, 15)
            with saved(painter):
                pill(painter, box, ink.marker)
                write(painter, box.adjusted(4, 0, -4, 0), marker.name, font(10), "white")
