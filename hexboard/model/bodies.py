"""The shapes of figures that cover several hexes."""

import re

from hexboard.basics.caches import by_value
from hexboard.basics.errors import BadInput, one_of, shown
from hexboard.geometry import Direction, Hex

Body = tuple[Hex, ...]  # from the head, which comes first, of a figure that faces N

HEAD = Hex(0, 0)
ONE_HEX: Body = (HEAD,)
PRONE: Body = (HEAD, Hex(0, 1))
MOST_HEXES = 100
HIGHEST = 10_000  # yards
FIRST_FLIGHT = 2  # yards: just out of a sword's reach
LINE = "line"
_WAYS = ("F", "FR", "BR", "B", "BL", "FL")
_LEG = re.compile(r"([0-9]{0,3})([a-z]+)")


@by_value(256)
def body_of(count: int, shape: str = "") -> Body:
    """A shape that is spelt out has its own count."""
    if not shape.strip():
        return _oval(count)
    return tuple(Hex(0, n) for n in range(count)) if is_line(shape) else _spelt_out(shape)


def is_line(shape: str) -> bool:
    return shape.strip().lower() == LINE


@by_value(1024)
def turned(body: Body, facing: Direction) -> Body:
    return tuple(part.rotated(facing) for part in body)


def covered(body: Body, at: Hex, facing: Direction) -> tuple[Hex, ...]:
    """The hexes under a body whose head is `at`."""
    return (at,) if len(body) == 1 else tuple(at + part for part in turned(body, facing))


@by_value(1024)
def joints(body: Body, facing: Direction) -> tuple[tuple[Hex, Direction], ...]:
    """Each pair of neighbours within a body, as one of them and the way to the other."""
    parts = turned(body, facing)
    return tuple((part, way) for part in parts for way in tuple(Direction)[:3] if part.neighbour(way) in parts)


def _oval(count: int) -> Body:
    """Grown backwards from the head, the same on both sides."""

    def bulge(at: Hex) -> tuple[float, int]:
        # In proportion to the width of the circle through this hex that touches the figure's nose.
        behind = 2 * at.r + at.q
        return (3 * at.q**2 + behind**2) / (behind + 1), at.q

    parts = [HEAD]
    for at in sorted((at for at in HEAD.within(14) if at.q >= 0 and 2 * at.r + at.q > 0), key=bulge):
        pair = list(dict.fromkeys((at, Hex(-at.q, at.r + at.q))))
        if len(parts) + len(pair) <= count:
            parts += pair
    return tuple(parts)


def _spelt_out(shape: str) -> Body:
    """Such as "2B, B BL, B BR": walks from the head. Every hex on the way is covered, so it is all one piece."""
    parts = {HEAD: None}
    if len(shape) > 20 * MOST_HEXES:
        raise BadInput("is too long for a shape")
    for walk in shape.lower().replace(";", ",").split(","):
        at = HEAD
        for leg in walk.split():
            if not (found := _LEG.fullmatch(leg)) or len(found[2]) > 2:
                raise BadInput(f'{shown(shape)} is not a shape such as "{LINE}" or "2B, BL, BR"')
            way = Direction(_WAYS.index(one_of("way", found[2], _WAYS)))
            for _ in range(int(found[1] or 1)):
                parts[at := at.neighbour(way)] = None
    if len(parts) > MOST_HEXES:
        raise BadInput(f"covers {len(parts):,} hexes, past the limit of {MOST_HEXES}")
    return tuple(parts)
