"""How tokens and their tags make room for each other."""

import math
from collections.abc import Collection, Mapping, Sequence
from functools import cache

from msgspec import Struct
from PySide6.QtCore import QPointF

from hexboard.geometry import Direction, Hex, Layout
from hexboard.model import Encounter, Figure, FigureId

_BELOW, _ABOVE = 1, -1
_SHARES = {2: (0.68, 12.0), 3: (0.58, 14.0)}  # by how many are in the hex: their scale, and how far from its middle
_HEAP = (0.48, 16.0)


class Fit(Struct, frozen=True):
    """A token's place within its hex, and the room that its tag has."""

    x: float = 0.0
    y: float = 0.0
    scale: float = 1.0
    lines: int = 2  # for the name and the conditions
    side: int = 0  # 1 for below and -1 for above, unless it is simply away from the point

    @property
    def shift(self) -> QPointF:
        return QPointF(self.x, self.y)


ALONE = Fit()
_BURIED = Fit(lines=0)


def _side_pointed_to(bearing: float) -> int:
    """0 if the point is in the way of neither place for a tag."""
    upward = math.cos(math.radians(bearing))
    return _ABOVE if upward > 0.6 else _BELOW if upward < -0.6 else 0


def tag_side(bearing: float) -> int:
    """Where a tag goes when it has room: below, unless the point is there."""
    return -_side_pointed_to(bearing) or _BELOW


def fits(encounter: Encounter) -> dict[FigureId, Fit]:
    """Of those who cannot be drawn as if alone. A large figure or a rider has its own arrangement."""
    layout = encounter.board.layout
    small = [each for each in encounter.figures.values() if len(each.body) == 1 and not (each.mount or each.riders)]
    standing: dict[Hex, list[Figure]] = {}
    for figure in small:
        if not figure.down:
            standing.setdefault(figure.at, []).append(figure)
    found: dict[FigureId, Fit] = {}
    for here in standing.values():
        if len(here) > 1:
            found |= _sharing(here)
        elif (fit := _beside_others(layout, here[0], standing)) is not ALONE:
            found[here[0].id] = fit
    large = {at for each in encounter.figures.values() if len(each.body) > 1 and not each.down for at in each.hexes}
    covered, taken = large | set(standing), large | {each.at for each in small}
    for body in (each for each in reversed(small) if each.down):  # of a heap, the last is painted on top
        under_tag = _ways(layout, tag_side(layout.bearing(body.facing)))
        if body.at in covered or any(body.at + way.offset in taken for way in under_tag):
            found[body.id] = _BURIED
        covered.add(body.at)
    return found


def _sharing(here: Sequence[Figure]) -> dict[FigureId, Fit]:
    scale, radius = _SHARES.get(len(here), _HEAP)
    angles = (math.tau * (place + 0.5) / len(here) for place in range(len(here)))
    return {
        figure.id: Fit(-radius * math.sin(angle), -radius * math.cos(angle), scale, lines=0)
        for figure, angle in zip(here, angles, strict=True)
    }


def _beside_others(layout: Layout, figure: Figure, standing: Mapping[Hex, Collection[Figure]]) -> Fit:
    """A tag goes where there is nobody. Failing that it is cut down, so that it hides no face and no point."""
    at, bearing = figure.at, layout.bearing(figure.facing)
    pointed, usual = _side_pointed_to(bearing), tag_side(bearing)

    def neighbours(side: int) -> list[Figure]:
        return [each for way in _ways(layout, side) for each in standing.get(at + way.offset, ())]

    if not (near := neighbours(usual)):
        return ALONE
    if not pointed and not neighbours(_ABOVE):
        return Fit(side=_ABOVE)
    # Only a tag that hangs below may lie between two tokens, or two tags could meet there.
    in_the_way = usual == _ABOVE or any(_side_pointed_to(layout.bearing(each.facing)) == _ABOVE for each in near)
    return Fit(lines=0 if in_the_way else 1)


@cache
def _ways(layout: Layout, side: int) -> list[Direction]:
    return [way for way in Direction if _side_pointed_to(layout.bearing(way)) == side]
