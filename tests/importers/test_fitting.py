"""Fitting the grid to a picture."""

import math
import random

import pytest

from hexboard import Fight
from hexboard.basics.errors import BadInput
from hexboard.engine import edit
from hexboard.files.importers.maps.grid_fit import board_under, fit_centres, plain_placing, refitted
from hexboard.files.importers.maps.replacement import set_board
from hexboard.geometry import Direction, Hex, Layout
from hexboard.model.artwork import Artwork, pixel_under, placed
from hexboard.model.artwork_events import ArtworkSet
from tests.support import figure, table

ARTWORK = Artwork("", plain_placing(0.01), (4000, 4000))


def drawn(layout, at, stretch):
    """Where a cropped picture with 47.3-pixel hexes has a centre."""
    x, y = layout.centre(at)
    return 1911.4 + 47.3 * stretch[0] * x, 2013.9 + 47.3 * stretch[1] * y


def far(direction, steps):
    return Hex(direction.offset.q * steps, direction.offset.r * steps)


@pytest.mark.parametrize("layout", Layout)
@pytest.mark.parametrize("stretch", [(1.03, 1), (1, 1.03)])
@pytest.mark.parametrize(
    "others",
    [
        (far(Direction.SE, 30), far(Direction.S, 30)),
        (far(Direction.N, 30), far(Direction.NW, 30)),
        (Hex(30, -15), Hex(0, 30)),
        (Hex(30, 0), Hex(-15, 30)),
    ],
)
def test_three_centres_30_hexes_apart_are_within_2_pixels_40_hexes_away(layout, stretch, others):
    clicks = [tuple(map(round, drawn(layout, at, stretch))) for at in (Hex(0, 0), *others)]
    placing, found = fit_centres(clicks, (30, 30), Layout)
    board = refitted(board_under(ARTWORK, Layout.FLAT), placing, found, clicks[0])
    assert board.layout is layout
    first = layout.hex_at(placed(board.artwork.placing, clicks[0]))
    for at in Hex(0, 0).ring(40):
        assert math.dist(pixel_under(board.artwork.placing, layout.centre(first + at)), drawn(layout, at, stretch)) < 2


def test_any_two_lines_of_hexes_fit():
    chance = random.Random(1)
    for _ in range(60):
        layout, way = chance.choice(list(Layout)), chance.choice(list(Direction))
        steps, stretch = (chance.randint(1, 40), chance.randint(1, 40)), (chance.uniform(0.92, 1.08), 1)
        hexes = Hex(0, 0), far(way, steps[0]), far(way.turned(chance.choice([-2, -1, 1, 2])), steps[1])
        placing, found = fit_centres([drawn(layout, at, stretch) for at in hexes], steps, Layout)
        assert found is layout
        assert placed(placing, drawn(layout, Hex(7, 9), stretch)) == pytest.approx(layout.centre(Hex(7, 9)))


@pytest.mark.parametrize("board", [{}, {"walls": [[[0, 4.2], [6, 4.2]]], "terrain": {"rough": [[8, 6], [9, 5]]}}])
def test_fitting_a_stretched_picture_changes_no_range_or_cost(board):
    game = table(figure("A", (2, 9)), figure("B", (9, 2)), board=board)
    with game.gesture("Picture") as draft:
        edit(draft, [ArtworkSet(Artwork("", plain_placing(0.02), (600, 600)))])
    before, figures = Fight(game).route("A", (8, 2)), game.encounter.figures
    placing, layout = fit_centres([(50, 50), (50, 450), (550, 50)], (10, 12), [Layout.FLAT])
    assert placing[3] / placing[0] == pytest.approx(1.2, abs=0.01)
    with game.gesture("Fit") as draft:
        fitted = refitted(draft.encounter.board, placing, layout, (50, 50), [each.at for each in figures.values()])
        edit(draft, set_board(draft.encounter, fitted))
    assert game.encounter.board.artwork.placing[:4] == placing[:4]
    assert (game.encounter.figures, Fight(game).route("A", (8, 2))) == (figures, before)


def test_centres_that_fix_no_grid_are_refused():
    with pytest.raises(BadInput, match="in a line"):
        fit_centres([(0, 0), (100, 0), (200, 3)], (2, 4), Layout)
    with pytest.raises(BadInput, match="count the steps"):
        fit_centres([(0, 0), (0, 500), (433, 250)], (10, 1), Layout)
