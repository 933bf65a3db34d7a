"""Routes for large figures on 200 × 200 hexes, against the plain search that judges them."""

from msgspec.structs import replace

from hexboard import NoRoute
from hexboard.model.bodies import body_of
from hexboard.pathing import Goal, route_cost
from hexboard.systems import system_of
from tests.benchmarks.bench_routes import lone_figure, search
from tests.benchmarks.measure import Result, medians
from tests.plain_search import mixed_board, plain_route


def run():
    board = mixed_board(200, 200, seed=1, weights=(76, 15, 7, 2))
    start, goal, room = (board.layout.hex(*place) for place in ((85, 100), (115, 100), (150, 150)))
    clearings = [at for middle in (start, goal, room) for at in middle.within(6)]
    for hexes, terrain in ((clearings, 0), (list(room.ring(5))[1:], 3)):
        board = replace(board, chunks=board.chunks | board.painted(hexes, terrain))
    encounter = lone_figure(board, start).encounter
    giant = replace(system_of(encounter).movement.walker(encounter, encounter.figures[1]), body=body_of(7))

    def route():
        return route_cost(search(giant, Goal.at(goal)))

    def no_route():
        try:
            search(giant, Goal.at(room))
        except NoRoute:
            return
        raise AssertionError("the giant got through a gap of one hex")

    assert route() == plain_route(giant, goal)[0]
    tuned, refused, plain = medians(route, no_route, lambda: plain_route(giant, goal), runs=3)
    yield Result("a 30-hex route for 7 hexes", tuned, plain, times_as_fast=8)
    yield Result("a door too narrow, against that route", refused, tuned, at_most_times=5)
