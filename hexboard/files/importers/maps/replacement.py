"""Putting another map under an encounter's figures."""

from msgspec.structs import replace

from hexboard.basics import limits
from hexboard.basics.errors import BadInput
from hexboard.engine import edits
from hexboard.geometry import Hex
from hexboard.model import Board, Encounter
from hexboard.model.artwork_events import BoardSet
from hexboard.model.events import Event, MarkerSet
from hexboard.model.fog_events import FogReset


def adopt_map(encounter: Encounter, board: Board) -> list[Event]:
    """Put another map under the figures. They keep their places if all are on it, and else go to its middle."""
    walls = tuple(replace(wall, id=number) for number, wall in enumerate(board.walls, encounter.last_id + 1))
    names = {kind.name for kind in board.terrains}
    own = tuple(kind for kind in encounter.board.terrains if kind.name not in names)
    board = replace(board, walls=walls, terrains=(*board.terrains, *own)[: limits.TERRAIN_KINDS])
    places, shift = [figure.at for figure in encounter.figures.values()], Hex(0, 0)
    if not all(at in board for at in places):
        middle = Hex.nearest(sum(at.q for at in places) / len(places), sum(at.r for at in places) / len(places))
        shift = board.layout.hex((board.columns + 1) // 2, (board.rows + 1) // 2) - middle
    # What the players had explored of the old map would lay the new one open.
    return [FogReset(), *set_board(encounter, board, shift)]


def set_board(encounter: Encounter, board: Board, shift: Hex | None = None) -> list[Event]:
    """Change the board. A figure left off the map, or on blocked ground, goes to the nearest free hex."""
    shift, after = shift or Hex(0, 0), replace(encounter, board=board)
    wanted = {figure.id: figure.at + shift for figure in encounter.figures.values()}
    taken = set(wanted.values())
    events: list[Event] = [BoardSet(board)]
    for figure, at in wanted.items():
        if at not in board or board.terrain_at(at).blocked:
            column, row = board.layout.place(at)
            near = board.layout.hex(min(max(column, 1), board.columns), min(max(row, 1), board.rows))
            free = next((each for each in edits.open_hexes(board, near) if each not in taken), None)
            if free is None:
                raise BadInput(f"the map has no room for {len(wanted):,} figures")
            taken.add(at := free)
        events += edits.place(after, figure, at)
    for marker in encounter.markers.values():
        hexes = tuple(at + shift for at in marker.hexes if at + shift in board)
        if hexes != marker.hexes:
            events.append(MarkerSet(replace(marker, hexes=hexes)))
    return events
