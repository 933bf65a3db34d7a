"""Where figures stand when they join a fight."""

import pytest

from hexboard.engine.arrivals import placed_near
from tests.support import figure, named, table

WALL = {"walls": [[[-1, 2.2], [12, 2.2]]]}  # the three rows above it are a room, but for the low hexes of the third
ROCK = {"terrain": {"blocked": [[column, 4] for column in range(1, 12)]}}


@pytest.mark.parametrize(("board", "room"), [(WALL, 28), (ROCK, 33)], ids=["wall", "rock"])
def test_newcomers_fill_their_own_room_before_any_stands_beyond_it(board, room):
    encounter = table(figure(at=(6, 12)), board=board).encounter
    layout = encounter.board.layout
    placed = placed_near(encounter, [named(encounter, "A")] * (room + 1), layout.hex(5, 3))
    beyond = [layout.centre(each.at)[1] > (2.2 if board is WALL else 2.9) for each in placed]
    assert beyond == [False] * room + [True] and len({each.at for each in placed}) == room + 1
