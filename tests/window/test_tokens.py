"""What tokens and the ground tell."""

from itertools import combinations

import pytest
from PySide6.QtGui import QImage, QPainter

from hexboard.render.board.names import initials, short_name
from hexboard.render.board.tokens import Look, paint_token
from hexboard.render.ink import INK, SIDE_COLOURS
from tests.support import figure, table


@pytest.mark.parametrize(
    ("name", "letters", "short"),
    [
        ("Ogre", "Og", "Ogre"),
        ("Orc", "Or", "Orc"),
        ("Ogre 2", "Og2", "Ogre 2"),
        ("Orc raider 12", "Or12", "Orc 12"),
        ("Orc, Warrior", "OW", "Orc, Warrior"),
        ("Cordia Springston", "CS", "Cordia"),
        ("Волк", "Во", "Волк"),
        ("???", "?", "???"),
    ],
)
def test_short_forms_of_a_name(name, letters, short):
    assert (initials(name), short_name(name)) == (letters, short)


def greys(**state):
    image = QImage(70, 70, QImage.Format.Format_Grayscale8)
    image.fill(INK.paper)
    with QPainter(image) as painter:
        painter.translate(35, 35)
        paint_token(painter, Look("Orc", SIDE_COLOURS[1], 1, **state), 60, INK)
    return bytes(image.constBits())


def test_standing_prone_unconscious_and_dead_differ_without_colour_or_a_tag(qapp):
    looks = [greys(), greys(prone=True), greys(down=True), greys(down=True, dead=True)]
    for one, other in combinations(looks, 2):
        assert sum(abs(a - b) > 60 for a, b in zip(one, other, strict=True)) > 120


def test_a_token_follows_its_figure_down(sit_down):
    gm = sit_down(table(figure("A", posture="lying"), figure("B", (2, 2))))
    tokens = gm.view.board_scene.tokens
    assert [tokens[gm.figure(name).id].look.prone for name in "AB"] == [True, False]
    gm.menu("Figure", "The GM's word", "Knock")
    look = tokens[gm.figure("A").id].look
    assert (look.down, look.dead, look.notes[0]) == (True, False, "unconscious")
