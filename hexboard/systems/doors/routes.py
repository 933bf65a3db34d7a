"""Routes that go through shut doors."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from hexboard.basics.errors import NoRoute, Refusal
from hexboard.basics.exact import ZERO
from hexboard.model import Encounter, Figure, How, Order, Pose, Step
from hexboard.model.orders import DOOR
from hexboard.pathing import Walker, cheapest_route
from hexboard.spatial.doors import has_doors_to_open
from hexboard.systems.doors.orders import door_order
from hexboard.systems.kit.door_params import OPEN
from hexboard.systems.protocol import Movement


def walker_through_doors(movement: Movement, encounter: Encounter, figure: Figure, walker: Walker) -> Walker:
    if not has_doors_to_open(walker.board):
        return walker
    return walker.opening_doors(movement.door_toll(encounter, figure))


def legs(encounter: Encounter, move: Order, steps: Sequence[Step]) -> list[Order]:
    """The orders that follow a route exactly: a move to each door, opening it, and a move onward."""
    orders, leg = [], list[Step]()
    for number, step in enumerate(steps):
        if step.kind != DOOR:
            leg.append(step)
            continue
        if leg:
            strides = tuple(each.stride for each in leg)
            orders.append(replace(move, to=strides[-1].at, facing=None, via=(), close=False, steps=strides))
        beyond, leg = steps[number + 1].pose, []
        assert beyond is not None
        orders.append(replace(door_order(encounter, move.figure, OPEN, beyond.at), how=move.how, when=move.when))
    orders.append(replace(move, via=() if orders else move.via, steps=tuple(step.stride for step in leg)))
    return [orders[0], *(replace(each, how=How.QUEUE, extra_ap=ZERO) for each in orders[1:])]


def planned(movement: Movement, encounter: Encounter, order: Order) -> list[Order]:
    """For a move that may open doors. It is routed now, from where the figure's earlier orders leave it."""
    figure, move = encounter.figures[order.figure], replace(order, open_doors=False)
    if move.steps or move.to is None:
        return [move]
    if move.how is How.QUEUE and figure.plans:
        figure = replace(figure, pose=Pose(figure.final_pose.at, figure.final_pose.facing))
    walker = walker_through_doors(movement, encounter, figure, movement.walker(encounter, figure))
    if move.close:
        walker = replace(walker, crowd=walker.crowd.admitting(move.to))
    find = partial(cheapest_route, walker, via=move.via, hold_facing=move.hold_facing)
    try:
        steps = movement.preview(encounter, figure, replace(move, in_parts=True), encounter.now, find).steps
    except NoRoute as error:
        raise Refusal(f"no route: {error}") from None
    return legs(encounter, move, steps) if any(step.kind == DOOR for step in steps) else [move]
