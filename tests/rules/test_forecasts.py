"""What the label promises during a drag is what then happens."""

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
