"""The whole board as a picture."""

from collections.abc import Mapping
from pathlib import Path

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QGuiApplication, QImage, QPainter

from hexboard.basics.errors import BadInput
from hexboard.basics.writing import replacing
from hexboard.model import Encounter
from hexboard.render.annotations import paint_annotations
from hexboard.render.areas import paint_markers
from hexboard.render.ground import paint_ground
from hexboard.render.ink import INK, LIGHT, Ink
from hexboard.render.pictures import portrait
from hexboard.render.shapes import HEX, LEFT, RIGHT, board_rect, centre, font, saved, smooth, write
from hexboard.render.tokens import look_of, paint_tag, paint_token
from hexboard.render.walls import paint_walls
from hexboard.systems import declaration_of

_LONGEST_SIDE, _MARGIN, _HEADING = 4000, 40, 70  # pixels


def paint_board(
    painter: QPainter, encounter: Encounter, pictures: Mapping[str, bytes], area: QRectF, hex_pixels: float, ink: Ink
) -> None:
    """Everything on the board within `area`, in board units."""
    layout = encounter.board.layout
    paint_ground(painter, encounter.board, pictures, area, hex_pixels, ink)
    paint_markers(painter, encounter, ink)
    paint_walls(painter, encounter.board, area, ink)
    paint_annotations(painter, encounter.board, area, ink)
    near = area.adjusted(-HEX, -HEX, HEX, HEX)
    figures = [figure for figure in encounter.figures.values() if near.contains(centre(layout, figure.at))]
    looks = [(figure, look_of(encounter, figure)) for figure in sorted(figures, key=lambda figure: not figure.down)]
    for tags in (False, True):
        for figure, look in looks:
            with saved(painter):
                painter.translate(centre(layout, figure.at))
                if tags:
                    paint_tag(painter, look, layout.bearing(figure.facing), ink)
                else:
                    picture = portrait(pictures.get(look.picture or ""))
                    paint_token(painter, look, layout.bearing(figure.facing), ink, picture=picture)


def start_qt() -> None:
    """Fonts need an application, though not a display."""
    if QGuiApplication.instance() is None:
        QGuiApplication(["hexboard", "-platform", "offscreen"])


def write_png(encounter: Encounter, pictures: Mapping[str, bytes], path: Path) -> None:
    start_qt()
    area = board_rect(encounter.board).adjusted(-12, -20, 12, 20)
    scale = min(2.0, _LONGEST_SIDE / max(area.width(), area.height()))
    width = max(round(area.width() * scale), 700) + 2 * _MARGIN
    image = QImage(width, round(area.height() * scale) + _HEADING + _MARGIN, QImage.Format.Format_RGB32)
    image.fill(QColor("white"))
    with QPainter(image) as painter:
        smooth(painter)
        heading = QRectF(_MARGIN, 0, width - 2 * _MARGIN, _HEADING)
        write(painter, heading.adjusted(0, 0, -260, 0), encounter.settings.title, font(28, bold=True), LIGHT.text, LEFT)
        write(painter, heading, declaration_of(encounter).clock(encounter.now), font(22), LIGHT.muted, RIGHT)
        painter.translate((width - area.width() * scale) / 2, _HEADING)
        painter.scale(scale, scale)
        painter.translate(-area.topLeft())
        painter.setClipRect(area)
        paint_board(painter, encounter, pictures, area, HEX * scale, INK)
    with replacing(path) as scratch:
        if not image.save(str(scratch)):
            raise BadInput("the picture cannot be written", str(path))
