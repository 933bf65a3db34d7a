"""The GM's changes to a figure's size, mount and height, as events for `edit`."""

from collections.abc import Iterator
from itertools import islice

from msgspec.structs import replace

from hexboard.basics.errors import BadInput
from hexboard.engine import edits
from hexboard.geometry import Direction, Hex
from hexboard.model import Board, Encounter, Figure, FigureId, Pose, Sheet
from hexboard.model.events import Event
from hexboard.model.figure_events import Changed, Mounted, Placed, Raised
from hexboard.model.riders import Figures, free_seat, mount_of, riders_of
from hexboard.spatial.bodies import wall_through

_HEXES_TRIED = 400  # when looking for room nearby


def why_not_fit(board: Board, figure: Figure, pose: Pose) -> str | None:
    """What the map alone has against a figure's standing there."""
    for at in figure.hexes_at(pose):
        if at not in board:
            return "it would be off the map"
        if board.terrain_at(at).blocked and not figure.flying:
            return f"{board.layout.label(at)} is blocked"
    return "a wall is in the way" if wall_through(board, figure.body, pose.at, pose.facing) else None


def room_near(encounter: Encounter, figure: Figure, near: Hex) -> Iterator[Pose]:
    """Where its whole body fits among the others, the nearest first. It is not moved through a wall."""
    board, held = encounter.board, _holders(encounter, figure)
    facings = sorted(Direction, key=lambda facing: abs(figure.facing.hexsides_to(facing)))
    for at in islice(edits.spreading(board, near, board.__contains__), _HEXES_TRIED):
        for pose in (Pose(at, facing) for facing in facings):
            if held.keys().isdisjoint(figure.hexes_at(pose)) and not why_not_fit(board, figure, pose):
                yield pose
                break


def resize(encounter: Encounter, figure_id: FigureId, sheet: Sheet) -> list[Event]:
    """One that no longer fits where it stands shuffles to the nearest place where it does, if there is any."""
    old = encounter.figures[figure_id]
    new = replace(old, sheet=sheet, stretched=False)
    pose = next(room_near(encounter, new, new.at), None) if new.body != old.body and new.mount is None else None
    moved = edits.place(encounter, figure_id, pose.at, pose.facing) if pose else []
    return [Changed(figure_id, sheet=sheet), *moved]


def why_not_mount(figures: Figures, rider: Figure, mount: Figure) -> str | None:
    if rider.id == mount.id:
        return f"{rider.name} cannot ride itself"
    if mount_of(figures, mount):
        return f"{mount.name} is itself riding"
    if riders_of(figures, rider):
        return f"{rider.name} is itself carrying a rider"
    return next((f"{each.name} is down" for each in (rider, mount) if each.down), None)


def mount(encounter: Encounter, rider_id: FigureId, mount_id: FigureId) -> list[Event]:
    rider, steed = encounter.figures[rider_id], encounter.figures[mount_id]
    if why := why_not_mount(encounter.figures, rider, steed):
        raise BadInput(why)
    pose = Pose(free_seat(encounter.figures, steed, encounter.board), steed.facing)
    line = edits.told(encounter, f"{rider.name} mounts {steed.name}", rider, steed)
    return [Mounted(rider_id, mount_id), Placed(rider_id, pose), *line]


def dismount(encounter: Encounter, rider_id: FigureId) -> list[Event]:
    rider = encounter.figures[rider_id]
    steed = mount_of(encounter.figures, rider)
    if steed is None:
        raise BadInput(f"{rider.name} is not riding")
    pose = next(room_near(encounter, replace(rider, mount=None, flying=False), rider.at), None)
    if pose is None:
        raise BadInput(f"there is no room for {rider.name} to dismount")
    drop = f", {steed.height} yd above the ground" if steed.flying else ""
    line = edits.told(encounter, f"{rider.name} dismounts from {steed.name}{drop}", rider, steed)
    return [Mounted(rider_id, None), Placed(rider_id, pose), *line]


def set_height(encounter: Encounter, figure_id: FigureId, height: int, *, flying: bool) -> list[Event]:
    """For a rider, it is the mount that goes up or down. A flyer at no height has landed."""
    figure = encounter.figures[figure_id]
    old = mount_of(encounter.figures, figure) or figure
    new = replace(old, height=height, flying=flying and height > 0, stretched=False)
    if (new.height, new.flying) == (old.height, old.flying):
        return []
    if new.flying and new.down:
        raise BadInput(f"{new.name} is down and cannot fly")
    if new.level != old.level:
        held = _holders(encounter, new)
        why = next((f"{held[at]} is in the way" for at in new.hexes if at in held), None)
        if why := why or (None if new.flying else why_not_fit(encounter.board, new, new.pose)):
            raise BadInput(f"{new.name} cannot {f'fly at {height} yd' if new.flying else 'land'} here: {why}")
    if new.flying:
        what = f"{'flies at' if old.flying else 'takes off to'} {height} yd"
    else:
        what = "lands" if old.flying else f"is now {height} yd up" if height else "is now at ground level"
    return [Raised(new.id, height, new.flying), *edits.told(encounter, f"{new.name} {what}", new)]


def _holders(encounter: Encounter, figure: Figure) -> dict[Hex, str]:
    others = (each for each in encounter.figures.values() if each.id != figure.id and each.level == figure.level)
    return {at: each.name for each in others if not each.down and each.mount is None for at in each.hexes}
