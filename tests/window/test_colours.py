"""Text can be read in both themes, and nothing depends on colour alone."""

from itertools import combinations

import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QCheckBox

from hexboard.model.board import STANDARD_TERRAIN
from hexboard.render.board.tokens import paint_chip
from hexboard.render.ink import DARK, INK, LIGHT, SIDE_COLOURS
from tests.support import figure, table
from tests.window.eyes import EYES, contrast, difference

GROUNDS = {  # that each colour of text is written on
    "text": ("window", "panel", "well", "raised", "hover"),
    "muted": ("window", "panel", "well", "raised", "hover"),
    "notice": ("panel", "well", "raised"),
    "danger": ("panel", "well"),
    "faint": ("well",),
}


def test_the_measure_of_contrast():
    assert contrast("black", "white") == pytest.approx(21)
    assert contrast("#767676", "white") == pytest.approx(4.54, abs=0.01)


@pytest.mark.parametrize("chrome", [DARK, LIGHT], ids=["dark", "light"])
def test_every_text_has_a_contrast_of_four_and_a_half(chrome):
    pairs = [(getattr(chrome, ink), getattr(chrome, each)) for ink, grounds in GROUNDS.items() for each in grounds]
    pairs += [("white", each) for each in (chrome.accent, *SIDE_COLOURS, INK.marker, INK.dear, INK.tag)]
    pairs += [(INK.tag, INK.chosen), (INK.tag, INK.note)]
    assert [pair for pair in pairs if contrast(*pair) < 4.5] == []


@pytest.mark.parametrize("eye", EYES)
@pytest.mark.parametrize(
    ("colours", "least"),
    [
        (SIDE_COLOURS[:2], 50),
        (SIDE_COLOURS, 15),
        ((INK.healthy, INK.chosen, INK.hurt), 25),
        ([kind.colour or INK.paper for kind in STANDARD_TERRAIN], 12),
    ],
    ids=["the first two sides", "sides", "health", "terrain"],
)
def test_colours_stay_apart_for_the_colour_blind(colours, least, eye):
    assert [pair for pair in combinations(colours, 2) if difference(*pair, eye) < least] == []


def test_each_sides_chip_has_a_shape_of_its_own(qapp):
    def chip(style):
        image = QImage(28, 28, QImage.Format.Format_RGB32)
        image.fill("white")
        with QPainter(image) as painter:
            paint_chip(painter, QRectF(image.rect()), "black", style)
        return bytes(image.constBits())

    assert len({chip(style) for style in range(len(SIDE_COLOURS))}) == len(SIDE_COLOURS)


def test_dear_ground_is_marked_by_more_than_brown(sit_down):
    gm = sit_down(table(figure("A", (6, 8), facing="N"), board={"terrain": {"rough": [[6, 6]]}}))
    gm.view.zoom_to(1)
    gm.pick_up("A")
    gm.carry((6, 6))
    image, zoom = gm.view.viewport().grab().toImage(), gm.view.zoom

    def has_badge(row):
        middle = gm.view.position_of(gm.view.board.layout.hex(6, row))
        return image.pixelColor(middle.x() + round(16 * zoom), middle.y() + round(15 * zoom)).name() == INK.chosen

    assert (has_badge(7), has_badge(6)) == (False, True)


@pytest.mark.parametrize("theme", ["dark", "light"])
def test_an_unticked_box_can_be_seen(sit_down, theme):
    gm = sit_down(table(figure()))
    gm.window.desk.theme.choose(theme)
    gm.keys("Ctrl+M")
    box = gm.dialog.findChild(QCheckBox)
    image = gm.dialog.grab(box.geometry()).toImage()
    shades = [image.pixelColor(x, box.height() // 2) for x in range(14)]
    assert max(contrast(each, gm.window.desk.theme.chrome.panel) for each in shades) >= 3
