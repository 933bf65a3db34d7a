"""How dark a hex is, once every light is counted."""

import numpy as np

from hexboard.basics.caches import by_identity, by_value
from hexboard.geometry import Hex, Layout, Point
from hexboard.model import Board, Encounter, Figure, FigureId
from hexboard.model.light import BRIGHT_SHARE, DIM, TOTAL_DARKNESS, Light, yards_lit_by
from hexboard.spatial import WallIndex, walls_of

_ROUNDING = 1e-6  # hex widths, so that a hex at exactly a light's reach is in it
_CLEAR = 1e-4  # hex widths. A light's rays start this far out, so that one set in a wall still shines


class Lamps:
    """Some burning lights among some walls. What they do for each hex is worked out once."""

    def __init__(self, walls: WallIndex, lights: tuple[Light, ...]) -> None:
        self.walls, self.lights = walls, lights
        self._points = np.array([light.point for light in lights], np.float64).reshape(-1, 2)
        self._yards = np.array([light.yards for light in lights], np.float64)
        self._known: dict[Point, int] = {}

    def darkness_at(self, point: Point) -> int:
        """The worst that it can be there."""
        if not self.lights:
            return TOTAL_DARKNESS
        if point not in self._known:
            self._known[point] = self._worked_out(point)
        return self._known[point]

    def _worked_out(self, point: Point) -> int:
        rays = point - self._points
        lengths = np.hypot(*rays.T)
        near = np.flatnonzero(lengths <= self._yards + _ROUNDING)
        if near.size and len(self.walls.segments):
            starts = self._points[near] + rays[near] * (_CLEAR / lengths[near].clip(_CLEAR))[:, None]
            lines = np.stack([starts, np.broadcast_to(point, starts.shape)], axis=1)
            near = np.delete(near, self.walls.touching(lines))
        if not near.size:
            return TOTAL_DARKNESS
        return 0 if (lengths[near] <= self._yards[near] * BRIGHT_SHARE + _ROUNDING).any() else DIM


def darkness_at(encounter: Encounter, at: Hex) -> int:
    """For ordinary eyes."""
    board = encounter.board
    if not (darkness := board.darkness_at(at)):
        return 0
    point = board.layout.centre(at)
    return max(darkness, fixed_lamps(board).darkness_at(point), carried_lamps(encounter).darkness_at(point))


@by_identity(8)
def fixed_lamps(board: Board) -> Lamps:
    return _lamps(walls_of(board).opaque, tuple(light for light in board.lighting.lights if not light.out))


def carried_lamps(encounter: Encounter) -> Lamps:
    return _carried(walls_of(encounter.board).opaque, encounter.board.layout, _bearers(encounter.figures))


_lamps = by_value(8)(Lamps)


@by_identity(8)
def _bearers(figures: dict[FigureId, Figure]) -> tuple[tuple[Hex, float], ...]:
    return tuple((figure.at, yards) for figure in figures.values() if (yards := yards_lit_by(figure)))


@by_value(32)
def _carried(walls: WallIndex, layout: Layout, bearers: tuple[tuple[Hex, float], ...]) -> Lamps:
    return Lamps(walls, tuple(Light(layout.centre(at), yards) for at, yards in bearers))
