"""What the label promises during a drag is what then happens."""

import pytest

from hexboard import Fight
from hexboard.engine import forecast
from hexboard.engine.forecast import involved
from hexboard.model import Order
from tests.support import SWORD, figure, named, order, table, times


def test_a_chase_pays_nothing_for_a_friend_who_gets_there_later():
    figures = figure(side="Us", weapons=[SWORD]), figure("Friend", (1, 5), side="Us"), figure("Foe", (6, 2))
    walls = {"walls": [[[3.9, 0], [3.9, 3.7]], [[4.7, 0], [4.7, 12]]]}
    game = table(*figures, board=walls, orders=[order("Friend", "move", to=(6, 5))])
    me, foe = (named(game.encounter, name).id for name in ("A", "Foe"))
    future = forecast(game.encounter, involved(game.encounter, me, foe), Order(me, "engage", target=foe))[me]
    fight = Fight(game)
    fight.give("A", "engage", target="Foe")
    fight.advance()
    # Three steps and an attack are 22 AP, at 20 a second.
    assert str(future.first_blow) == times(fight)[0][2] == "11/10"


@pytest.mark.parametrize(
    ("foe", "ends_at", "free"),
    [
        (figure("Foe", (9, 7), facing="SW", base_move=1), (6, 5), "4/5"),  # four steps
        (figure("Foe", (7, 7), facing="SW", base_move=9), (6, 8), "9/20"),  # two steps and a stop
    ],
    ids=["slow", "fast"],
)
def test_a_hex_that_a_foe_is_bound_for_bars_a_move_only_if_it_gets_there_first(foe, ends_at, free):
    game = table(figure(at=(6, 9)), foe)
    fight, me = Fight(game), named(game.encounter, "A").id
    fight.give("A", "move", to=(6, 5))
    fight.give("Foe", "move", to=(6, 7))
    future = forecast(game.encounter, [me])[me]
    fight.advance()
    assert game.encounter.board.layout.place(future.figure.at) == fight.figures["A"].at == ends_at
    assert str(future.free) == free
