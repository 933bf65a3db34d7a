"""Riders. A rider has a hex on its mount, and keeps it however the mount is moved."""

from collections.abc import Mapping

from msgspec.structs import replace

from hexboard.geometry import Hex
from hexboard.model.board import Board
from hexboard.model.figures import Figure
from hexboard.model.orders import MOVE, FigureId, Plan, Pose
from hexboard.model.translation import shifted

Figures = Mapping[FigureId, Figure]


def mount_of(figures: Figures, rider: Figure) -> Figure | None:
    """Both must agree, since a copy of a rider still names the original's mount."""
    mount = None if rider.mount is None else figures.get(rider.mount)
    return mount if mount and rider.id in mount.riders else None


def riders_of(figures: Figures, mount: Figure) -> list[Figure]:
    return [figures[key] for key in mount.riders if key in figures and figures[key].mount == mount.id]


def free_seat(figures: Figures, mount: Figure, board: Board) -> Hex:
    """The emptiest of a mount's hexes, and of those the nearest to its middle."""
    hexes = [at for at in mount.hexes_at(mount.pose) if at in board] or [mount.at]
    taken = [rider.at for rider in riders_of(figures, mount)]
    return min(reversed(hexes), key=lambda at: (taken.count(at), sum(at.distance(other) ** 2 for other in hexes)))


def carried(rider: Pose, before: Pose, after: Pose) -> Pose:
    """Where a rider is once its mount has gone from one pose to another."""
    turn = after.facing - before.facing
    return Pose(after.at + (rider.at - before.at).rotated(turn), rider.facing.turned(turn), rider.motion)


def place(figures: dict[FigureId, Figure], key: FigureId, pose: Pose, board: Board) -> None:
    """Riders come too. A rider that is put down anywhere but on its mount has got off."""
    figure = figures[key]
    figures[key] = replace(figure, pose=pose)
    if figure.riders and (pose.at, pose.facing) != (figure.at, figure.facing):
        for rider in riders_of(figures, figure):
            to = carried(rider.pose, figure.pose, pose)
            if to.at not in board:
                to = replace(to, at=pose.at)  # the GM may leave a mount hanging over the edge
            plans = tuple(_kept_in_the_saddle(plan, rider.at, to.at) for plan in rider.plans)
            figures[rider.id] = replace(rider, pose=to, plans=plans)
    if (mount := mount_of(figures, figure)) and pose.at not in mount.hexes_at(mount.pose):
        seat(figures, key, None)


def seat(figures: dict[FigureId, Figure], key: FigureId, mount_id: FigureId | None) -> None:
    rider = figures[key]
    if old := mount_of(figures, rider):
        figures[old.id] = replace(old, riders=tuple(each for each in old.riders if each != key))
    if mount_id is None:
        figures[key] = replace(rider, mount=None, flying=False, height=0 if rider.flying else rider.height)
    else:
        mount = figures[mount_id]
        figures[mount_id] = replace(mount, riders=(*(each.id for each in riders_of(figures, mount)), key))
        figures[key] = replace(rider, mount=mount_id, flying=mount.flying, height=mount.height)


def _kept_in_the_saddle(plan: Plan, old: Hex, new: Hex) -> Plan:
    """A turn on the spot goes along with the spot."""
    return shifted(plan, new - old) if plan.order.do == MOVE and plan.order.to in (None, old) else plan
