"""Resizing, areas, openings and the scenario's keys for them."""

import math
import random
from itertools import pairwise

import pytest
from msgspec.structs import replace

from hexboard import Fight, engine
from hexboard.basics.errors import BadInput
from hexboard.engine import edits, map_edits, wall_edits
from hexboard.engine.map_edits import Margins
from hexboard.geometry import RADIUS, Direction, Hex, Layout
from hexboard.model import Board, Patch, Wall, WallKind
from hexboard.model.annotations import Shape, Template
from hexboard.model.artwork import Artwork
from hexboard.model.artwork_events import ArtworkSet
from hexboard.model.events import fold
from hexboard.model.fog_events import FogPainted
from hexboard.spatial import regions, walls_of
from hexboard.spatial.outlines import along_sides, nearest_corner, outline_of
from hexboard.spatial.spots import spot_near
from tests.support import figure, order, table, times

layouts = pytest.mark.parametrize("layout", list(Layout))


def every_hex(board):
    return list(board.layout.hexes(range(1, board.columns + 1), range(1, board.rows + 1)))


def scattered(layout, rng):
    walls = [[[rng.uniform(0, 30), rng.uniform(0, 30)] for _ in range(3)] for _ in range(4)]
    encounter = table(board={"columns": 37, "rows": 35, "orientation": layout, "walls": walls}).encounter
    for kind in (1, 2):
        encounter = fold(encounter, map_edits.paint(encounter, rng.sample(every_hex(encounter.board), 200), kind))
    return encounter


@layouts
@pytest.mark.parametrize("margins", [Margins(1, 0, 0, 0), Margins(0, 1, 0, 0), Margins(35, 7, 2, 3), Margins(2, 4)])
def test_growing_keeps_every_hex_wall_and_picture_in_place(layout, margins):
    old = fold(scattered(layout, random.Random(1)), [ArtworkSet(Artwork("p", (1, 0, 0, 1, 2, 3)))])
    (event,) = map_edits.resize(old, margins)
    before, after = old.board, event.apply(old).board
    for at in every_hex(before):
        assert at + event.shift in after
        assert after.terrain_index(at + event.shift) == before.terrain_index(at)
        for way in (Direction.N, Direction.NE, Direction.SE):
            assert walls_of(after).bar(layout, at + event.shift, way) == walls_of(before).bar(layout, at, way)
    x, y = layout.centre(event.shift)
    assert after.artwork.placing[4:] == pytest.approx((2 + x, 3 + y))


@layouts
def test_what_is_cut_off_comes_back(layout):
    old = now = scattered(layout, random.Random(2))
    for margins in (Margins(-34, -10, -1, -5), Margins(34, 10, 1, 5)):
        now = fold(now, map_edits.resize(now, margins))
    assert [now.board.terrain_index(at) for at in every_hex(now.board)] == [
        old.board.terrain_index(at) for at in every_hex(old.board)
    ]


def test_fog_and_markers_move_with_the_map():
    old = table().encounter
    old = fold(old, [FogPainted((Patch((1, 2), (bytes(24),)),)), *edits.add_marker(old, "Fire", 1, hexes=(Hex(1, 1),))])
    now = fold(old, map_edits.resize(old, Margins(top=3)))
    assert now.knowledge.by_hand[0].origin == (1, 5)
    assert now.markers[1].hexes == (Hex(1, 4),)


def test_a_move_under_way_ends_as_it_would_have():
    games = []
    for margins in (Margins(), Margins(3, 2)):
        fight = table(figure("A", (2, 10)), orders=[order("A", "move", to=(8, 2), via=[(2, 5)])])
        with fight.gesture("Run, then resize") as draft:
            engine.advance(draft, draft.now + 1)
            draft.emit(*map_edits.resize(draft.encounter, margins))
        games.append(Fight(fight))
        games[-1].advance()
    assert times(games[0]) == times(games[1])
    assert fight.encounter.board.layout.place(fight.encounter.figures[1].at) == (11, 5)


@layouts
def test_fill_agrees_with_a_plain_walk(layout):
    rng = random.Random(4)
    board = scattered(layout, rng).board
    for start in rng.sample(every_hex(board), 6):
        found, queue = {start}, [start]
        for at in queue:
            for way in Direction:
                onward = at.neighbour(way)
                alike = onward in board and board.terrain_index(onward) == board.terrain_index(start)
                if alike and onward not in found and not walls_of(board).bar(layout, at, way):
                    found.add(onward)
                    queue.append(onward)
        assert regions.flood(board, start).painted(board, 3) == board.painted(found, 3)


def test_a_polygon_may_cross_itself_or_miss_the_map():
    board = Board.blank(10, 10)
    assert regions.polygon(board, [Hex(0, 0), Hex(8, 4), Hex(8, -4), Hex(0, 8)]).painted(board, 1)
    assert not regions.polygon(board, [Hex(50, 0), Hex(58, 4), Hex(58, -4)]).painted(board, 1)


def test_the_sizes_of_templates():
    sizes = {shape: len(Template(1, shape, Hex(0, 0), Hex(0, -4)).hexes()) for shape in Shape}
    assert sizes == {Shape.RADIUS: 1 + 6 + 12 + 18 + 24, Shape.CONE: 1 + 3 + 3 + 5, Shape.LINE: 4}


@pytest.mark.parametrize("shape", list(Shape))
def test_an_outline_encloses_exactly_the_hexes_covered(shape):
    for to in Hex(0, 0).within(6):
        template = Template(1, shape, Hex(0, 0), to)
        corners = outline_of(Layout.FLAT, template)
        area = sum(x * next_y - next_x * y for (x, y), (next_x, next_y) in pairwise([*corners, corners[0]])) / 2
        assert area == pytest.approx(len(template.hexes()) * math.sqrt(3) / 2)


@layouts
def test_tracing_follows_hexsides(layout):
    rng = random.Random(5)
    for _ in range(50):
        start, end = (nearest_corner(layout, (rng.uniform(-9, 9), rng.uniform(-9, 9))) for _ in range(2))
        path = [start, *along_sides(layout, start, end)]
        assert path[-1] == end
        assert all(math.dist(*side) == pytest.approx(RADIUS) for side in pairwise(path))


def test_cutting_a_secret_door_changes_nothing_that_the_players_have():
    rng = random.Random(6)
    for _ in range(60):
        points = [[rng.uniform(0, 9), rng.uniform(0, 9)] for _ in range(2)]
        old = now = table(board={"walls": [points, [[20, 0], [21, 0]]]}).encounter
        for _ in range(3):
            spot = spot_near(now.board, (rng.uniform(0, 9), rng.uniform(0, 9)), 12, lambda wall: not wall.is_door)
            if spot and spot.point[0] < 20:
                now = fold(now, wall_edits.cut_opening(now, spot, None, WallKind.DOOR, secret=True))
        assert now.board.without_secrets() == old.board


def test_an_open_secret_door_is_a_plain_open_door_to_the_players():
    door = Wall(1, ((0, 0), (1, 0)), WallKind.DOOR, open=True, secret=True)
    assert replace(Board.blank(2, 2), walls=(door,)).without_secrets().walls == (replace(door, secret=False),)


def test_annotations_in_a_scenario():
    keys = {
        "labels": [{"text": "Hall", "point": [1, 2], "size": 1}],
        "notes": [{"text": "Trap", "point": [3, 3]}],
        "templates": [{"shape": "Cone", "at": [5, 5], "yards": 3, "facing": "S", "secret": True}],
    }
    board = table(board=keys).encounter.board
    label, note, cone = board.annotations
    assert (label.size, note.text, board.layout.place(cone.to)) == (1, "Trap", (5, 8))
    assert board.without_secrets().annotations == (label,)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"labels": [{"text": " ", "point": [1, 2]}]}, "label 1: text: it needs some text"),
        ({"labels": [{"text": "A", "point": [1, 2], "size": 900}]}, "size: 900 is past the limit"),
        ({"templates": [{"shape": "cone", "at": [1, 2]}]}, "either 'to' or 'yards'"),
        ({"templates": [{"shape": "cone", "at": [1, 99], "yards": 1}]}, "off the map"),
    ],
)
def test_bad_annotations_are_named(keys, message):
    with pytest.raises(BadInput, match=message):
        table(board=keys)
