"""Routes on 200 × 200 hexes of mixed terrain, against the plain search that judges them."""

import statistics

from msgspec.structs import replace
from PySide6.QtWidgets import QApplication

from hexboard import NoRoute
from hexboard.engine import Table, edit, edits
from hexboard.files import Opened
from hexboard.model import Draft, Figure, Pose
from hexboard.model.events import Began
from hexboard.pathing import Goal, Planner, route_cost
from hexboard.render.shapes import centre
from hexboard.systems import DEFAULT_RULES, load_rules, system_of
from hexboard.ui.startup.app import first_window
from tests.benchmarks.measure import Result, medians, milliseconds
from tests.plain_search import mixed_board, plain_route
from tests.window.driver import Gm


def lone_figure(board, at, rules=DEFAULT_RULES):
    began = Began(load_rules(rules), board)
    draft = Draft(began.start())
    edit(draft, edits.add_figures(draft.encounter, [Figure(0, "A", Pose(at, board.layout.default_facing))]))
    return Table.set_up(began, draft)


def search(walker, goal):
    """Not `cheapest_route`, which would remember its answer."""
    return Planner(walker, only=goal).route(goal)


def course():
    board = mixed_board(200, 200, seed=1)
    start, goal, sealed = (board.layout.hex(*place) for place in ((85, 100), (115, 100), (150, 150)))
    for hexes, terrain in (([start, goal, sealed], 0), (sealed.ring(2), 3)):
        board = replace(board, chunks=board.chunks | board.painted(hexes, terrain))
    return board, start, goal, sealed


def run():
    board, start, goal, sealed = course()
    table = lone_figure(board, start)
    walker = system_of(table.encounter).movement.walker(table.encounter, table.encounter.figures[1])

    def no_route():
        try:
            search(walker, Goal.at(sealed))
        except NoRoute:
            return
        raise AssertionError("the sealed hex was reached")

    assert route_cost(search(walker, Goal.at(goal))) == plain_route(walker, goal)[0]
    tuned, plain = medians(lambda: search(walker, Goal.at(goal)), lambda: plain_route(walker, goal))
    yield Result("a 30-hex route", tuned, plain, times_as_fast=8)
    yield Result("no route", *medians(no_route, lambda: plain_route(walker, sealed), runs=1), times_as_fast=25)
    yield Result("a pointer move in a 30-hex drag, painted", drag(table, start, goal), 1000 / 60, at_most_times=0.5)


def drag(table, start, goal):
    application = QApplication.instance() or QApplication([])
    gm = Gm(first_window(Opened(table)))
    layout = gm.view.board.layout
    gm.view.zoom_to(0.7)
    gm.view.centerOn((centre(layout, start) + centre(layout, goal)) / 2)
    gm.pick_up("A")

    def move(at):
        gm.carry(layout.place(at))
        application.processEvents()

    times = [milliseconds(lambda at=at: move(at)) for at in start.line_to(goal)[1:]]
    gm.window.hide()
    return statistics.median(times)
