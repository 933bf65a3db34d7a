"""Fitting the grid to a picture. It is the picture that is stretched: hexes stay regular, and a yard wide."""

import cmath
import math
from collections.abc import Iterable, Sequence
from itertools import product

import numpy as np
from msgspec.structs import replace

from hexboard.basics import limits
from hexboard.basics.errors import BadInput
from hexboard.geometry import RADIUS, ROW_PITCH, Hex, Layout, Point
from hexboard.model import Board
from hexboard.model.artwork import Artwork, Placing, placed, shifted

# From a picture's corner to the centre of the first hex. Odd twelfths keep every centre off the lines
# of five-foot and one-yard squares, where a wall would make the hex useless.
_INSET = 5 / 12
_CANDIDATES = 9  # hexes tried for each click
_UNSTEADY = 1.5  # pixels
_MOST_DISTORTION = 0.4


def plain_placing(hexes_a_pixel: float) -> Placing:
    return hexes_a_pixel, 0, 0, hexes_a_pixel, -_INSET, -_INSET


def board_under(artwork: Artwork, layout: Layout) -> Board:
    """The smallest blank board that reaches the picture's right and bottom edges."""
    _, _, right, bottom = _extent(artwork)
    along, over = (bottom, right) if layout is Layout.FLAT else (right, bottom)
    lines, length = max(2, math.ceil((over - RADIUS) / ROW_PITCH) + 1), max(1, math.ceil(along))
    columns, rows = (lines, length) if layout is Layout.FLAT else (length, lines)
    limits.at_most(max(columns, rows), limits.MAP_SIDE, "hexes a side")
    return replace(Board.blank(columns, rows, layout), artwork=artwork)


def fit_length(start: Point, end: Point, yards: float) -> Placing:
    """Fit the picture from two pixels, and how far apart they are on the ground."""
    pixels = math.dist(start, end)
    if pixels < 1:
        raise BadInput("the line is too short to measure")
    return plain_placing(yards / pixels)


def fit_centres(pixels: Sequence[Point], steps: tuple[int, int], layouts: Iterable[Layout]) -> tuple[Placing, Layout]:
    """Fit the picture from three hex centres, and the steps from the first to each of the others.

    The steps leave a ring of hexes that each click could be. The pair that distorts the picture least is taken.
    """
    first, second, third = (complex(*pixel) for pixel in pixels)
    arms = (second - first, third - first)
    if min(map(abs, arms)) < 1 or abs(math.sin(cmath.phase(arms[0] / arms[1]))) < 0.2:
        raise BadInput("the three centres are nearly in a line: choose ones that make a wide triangle")
    inverse = np.linalg.inv([[arm.real for arm in arms], [arm.imag for arm in arms]])
    fits = []
    for layout in layouts:
        for pair in product(*(_towards(arm, count, layout) for arm, count in zip(arms, steps, strict=True))):
            (a, c), (b, d) = (np.transpose([layout.centre(at) for at in pair]) @ inverse).tolist()
            if a > 0 and d > 0 and a * d > b * c:
                # Stretching is common and skew is rare. People count along straight lines of hexes.
                askew, stretched = (abs(b) + abs(c)) / math.sqrt(a * d), abs(math.log(a / d))
                crooked = sum(0 not in (at.q, at.r, at.q + at.r) for at in pair)
                fits.append((askew + 0.3 * stretched + 0.015 * crooked, (a, b, c, d, 0.0, 0.0), layout))
    if not fits or min(fits)[0] > _MOST_DISTORTION:
        raise BadInput("no grid of hexes fits those centres and counts: count the steps again")
    _, placing, layout = min(fits)
    x, y = placed(placing, pixels[0])
    return _upright(shifted(placing, (-x, -y)), pixels), layout


def is_bare(board: Board) -> bool:
    """Whether the GM has yet to put anything on the map."""
    blank = Board.blank(board.columns, board.rows, board.layout)
    return replace(blank, terrains=board.terrains, artwork=board.artwork) == board


def refitted(board: Board, placing: Placing, layout: Layout, pivot: Point, occupied: Iterable[Hex] = ()) -> Board:
    """The board with its picture placed anew, give or take whole hexes. Nothing on the board moves.

    A bare board is cut to the picture. Any other only grows, and the pixel `pivot` stays where it was.
    """
    assert board.artwork is not None
    artwork, bare = replace(board.artwork, placing=placing), is_bare(board)
    if bare:
        left, top, _, _ = _extent(artwork)
        move = (-_INSET - left, -_INSET - top)
    else:
        (old_x, old_y), (x, y) = placed(board.artwork.placing, pivot), placed(placing, pivot)
        move = (old_x - x, old_y - y)
    artwork = replace(artwork, placing=shifted(placing, layout.centre(layout.hex_at(move))))
    under = board_under(artwork, layout)
    sizes = [(under.columns, under.rows), *(map(layout.place, occupied) if bare else [(board.columns, board.rows)])]
    columns, rows = (min(max(sides), limits.MAP_SIDE) for sides in zip(*sizes, strict=True))
    return replace(board, columns=columns, rows=rows, layout=layout, artwork=artwork)


def _upright(placing: Placing, pixels: Sequence[Point]) -> Placing:
    """A skew that an unsteady hand explains is taken out, which also averages the errors of the clicks."""
    clicks, centres = np.array(pixels), np.array([placed(placing, pixel) for pixel in pixels])
    (wide, left), (tall, top) = (np.polyfit(centres[:, axis], clicks[:, axis], 1).tolist() for axis in (0, 1))
    if np.abs(centres * (wide, tall) + (left, top) - clicks).max() > _UNSTEADY or min(wide, tall) <= 0:
        return placing
    return 1 / wide, 0, 0, 1 / tall, -left / wide, -top / tall


def _towards(arm: complex, steps: int, layout: Layout) -> list[Hex]:
    ring = Hex(0, 0).ring(steps)
    return sorted(ring, key=lambda at: abs(cmath.phase(complex(*layout.centre(at)) / arm)))[:_CANDIDATES]


def _extent(artwork: Artwork) -> tuple[float, float, float, float]:
    corners = product((0, artwork.size[0]), (0, artwork.size[1]))
    xs, ys = zip(*(placed(artwork.placing, corner) for corner in corners), strict=True)
    return min(xs), min(ys), max(xs), max(ys)
