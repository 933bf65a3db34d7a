"""The GM's changes to a map's size, terrain and annotations, as events."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from hexboard.basics import limits
from hexboard.basics.errors import BadInput
from hexboard.geometry import Hex, Layout
from hexboard.model import Board, Encounter, Terrain
from hexboard.model.annotations import Annotation
from hexboard.model.events import Event
from hexboard.model.map_events import Annotated, Painted, Resized, TerrainsSet
from hexboard.spatial.regions import Region


class Margins(Struct, frozen=True):
    """Columns or rows to add at each edge, or if negative to take away."""

    left: int = 0
    top: int = 0
    right: int = 0
    bottom: int = 0


def resized(board: Board, by: Margins) -> Resized:
    """An odd shift turns the stagger round, and then it takes one more line to hold every hex."""
    columns, rows = board.columns + by.left + by.right, board.rows + by.top + by.bottom
    if min(columns, rows) < 1:
        raise BadInput("that would leave no map")
    if board.layout is Layout.FLAT:
        rows += by.left % 2
    else:
        columns += by.top % 2
    limits.at_most(max(columns, rows), limits.MAP_SIDE, "hexes a side")
    return Resized(columns, rows, board.layout.hex(1 + by.left, 1 + by.top))


def resize(encounter: Encounter, by: Margins) -> list[Event]:
    """These are emitted directly and not through `edit`, since nobody has really moved."""
    if by == Margins():
        return []
    if encounter.questions or encounter.tasks:
        raise BadInput("a question is waiting: answer it first")
    event = resized(encounter.board, by)
    board = replace(encounter.board, columns=event.columns, rows=event.rows)
    for figure in encounter.figures.values():
        if figure.at + event.shift not in board:
            raise BadInput(f"{figure.name} would be off the map")
        steps = (step.pose.at for plan in figure.plans for step in plan.ahead if step.pose)
        if any(at + event.shift not in board for at in (figure.destination, *steps)):
            raise BadInput(f"{figure.name}'s move would run off the map")
    return [event]


def paint(encounter: Encounter, hexes: Iterable[Hex] | Region, terrain: int) -> list[Event]:
    board = encounter.board
    chunks = hexes.painted(board, terrain) if isinstance(hexes, Region) else board.painted(hexes, terrain)
    return [Painted(chunks)] if chunks else []


def set_terrain(encounter: Encounter, index: int, terrain: Terrain) -> list[Event]:
    """Change a kind of terrain, or with the next index add one."""
    kinds = encounter.board.terrains
    if not terrain.name:
        raise BadInput("it needs a name")
    if any(kind.name.casefold() == terrain.name.casefold() for n, kind in enumerate(kinds) if n != index):
        raise BadInput(f"another kind of terrain is already called {terrain.name}")
    limits.at_most(index + 1, limits.TERRAIN_KINDS, "kinds of terrain")
    changed = (*kinds[:index], terrain, *kinds[index + 1 :])
    return [TerrainsSet(changed)] if changed != kinds else []


def remove_terrain(encounter: Encounter, index: int) -> list[Event]:
    """Its hexes become open ground."""
    board = encounter.board
    renumbered = bytes([*range(index), 0, *range(index, 255)])
    chunks = {key: new for key, old in board.chunks.items() if (new := old.translate(renumbered)) != old}
    return [Painted(chunks), TerrainsSet(board.terrains[:index] + board.terrains[index + 1 :])]


def annotate(encounter: Encounter, annotation: Annotation) -> list[Event]:
    """Change an annotation, or with an id of 0 add one."""
    present = encounter.board.annotations
    if not annotation.id:
        annotation = replace(annotation, id=max((each.id for each in present), default=0) + 1)
    return [] if annotation in present else [Annotated((annotation,))]


def remove_annotations(annotations: Iterable[Annotation]) -> list[Event]:
    removed = tuple(each.id for each in annotations)
    return [Annotated(removed=removed)] if removed else []
