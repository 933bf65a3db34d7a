"""The largest fights that the window must stay quick in: 200 figures, 5,000 walls and fog on 1,000 × 1,000 hexes."""

import math
import random

from msgspec.structs import replace

from hexboard import engine
from hexboard.geometry import Layout
from hexboard.model import Board, Draft, Order, Wall, WallKind
from hexboard.model.board import CHUNK, chunk_key
from hexboard.model.events import Began
from hexboard.model.fog import Fog
from hexboard.model.fog_events import FogSet
from tests.support import SWORD, figure, table

SIDE, WALLS, FIGURES = 1000, 5000, 200
MIDDLE = Layout.FLAT.centre(Layout.FLAT.hex(500, 500))


def rooms(rng):
    """Ten yards square, with a doorway in each wall. A third of the doorways have a shut door."""
    corners = [(MIDDLE[0] + 10 * x + 0.3, MIDDLE[1] + 10 * y + 0.2) for x in range(-17, 17) for y in range(-17, 17)]
    for x, y in sorted(corners, key=lambda corner: math.dist(corner, MIDDLE)):
        for dx, dy in ((1, 0), (0, 1)):
            a, b, c, d = ((x + dx * along, y + dy * along) for along in (0, 4, 6, 10))
            yield from (((a, b), WallKind.WALL), ((c, d), WallKind.WALL))
            if rng.random() < 1 / 3:
                yield (b, c), WallKind.DOOR


def forest(rng):
    """Short walls, one to every eight hexes. This is the worst case for sight: each look has a thousand corners."""
    while True:
        x, y = (each + rng.uniform(-100, 100) for each in MIDDLE)
        yield ((x, y), (x + rng.uniform(-0.7, 0.7), y + rng.uniform(-0.7, 0.7))), WallKind.WALL


def battle(walls, heroes):
    """The players' side has `heroes` figures. Everyone stands within 40 × 20 hexes, so that all can be in view."""
    rng = random.Random(1)
    places = [(480 + 2 * column, 490 + 2 * row) for row in range(10) for column in range(20)]
    places.sort(key=lambda place: math.dist(place, (500, 500)))
    figures = [
        figure(f"{side} {number}", at, side=side, weapons=[SWORD], base_move=4 + number % 9 / 4)
        for number, at in enumerate(places, 1)
        for side in ["Hero" if number <= heroes else "Orc"]
    ]
    start = table(*figures, board={"columns": SIDE, "rows": SIDE}, dice="auto").history.commits[0].events
    chunk = bytes(rng.choice((0, 0, 0, 0, 0, 0, 1, 2)) for _ in range(CHUNK * CHUNK))
    blocks = range(math.ceil(SIDE / CHUNK))
    board = replace(
        Board.blank(SIDE, SIDE),
        chunks={chunk_key(across, down): chunk for across in blocks for down in blocks},
        walls=tuple(Wall(1000 + n, *wall) for n, wall in zip(range(WALLS), walls(rng), strict=False)),
    )
    began = Began(start[0].rules, board, start[0].settings)
    draft = Draft(began.start())
    draft.emit(*start[1:], FogSet(Fog(on=True, players=("Hero",))))
    return engine.Table.set_up(began, draft)


def marching_orders(encounter, rng):
    """Three steps ahead, or a turn where there is no room, for everyone who is idle."""
    for each in encounter.figures.values():
        if not each.plans and not each.down:
            way = each.facing.turned(rng.choice((-1, 0, 0, 1)))
            yield Order(each.id, "move", to=each.at + way.offset + way.offset + way.offset)
