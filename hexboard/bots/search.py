"""Looking for a foe: first where one was last seen, then wherever the bot has not looked yet."""

import math

from hexboard.basics.caches import by_identity
from hexboard.bots.memory import LastSeen, Searched
from hexboard.bots.navigation import Route, any_of, is_straight_run, route_to
from hexboard.geometry import Hex
from hexboard.model import Board, Draft, Encounter, Figure
from hexboard.pathing import Walker
from hexboard.sight import hexes_seen_by

_MOST_SPOTS = 900
_SWEEPS = 3  # a foe may slip into ground that has been searched, so once is not enough


def note_contact(draft: Draft, figure: Figure, foe: Figure) -> None:
    mark = LastSeen(foe.at, figure.at.distance(foe.at))
    if mark != figure.mark(LastSeen):
        draft.mark(figure.id, mark)
    draft.unmark(figure.id, Searched)


def search(draft: Draft, known: Encounter, figure: Figure, walker: Walker) -> tuple[Route, str] | None:
    """Where to look next, and why. None once it has looked everywhere that it can get to."""
    memory = figure.mark(Searched) or Searched()
    spots, in_view = _spots(known.board), _in_view(known, figure)
    sweeps, looked = memory.sweeps, int.from_bytes(memory.spots, "little") | in_view
    found = _to_last_seen(draft, figure, walker)
    while found is None and sweeps < _SWEEPS:
        left = [at for n, at in enumerate(spots) if not looked >> n & 1]
        if left and (route := _to_nearest(walker, left)):
            found = route, "searches: no foe is in sight"
        else:
            sweeps, looked = sweeps + 1, in_view
    if (now := Searched(sweeps, looked.to_bytes((looked.bit_length() + 7) // 8, "little"))) != figure.mark(Searched):
        draft.mark(figure.id, now)
    return found


def _to_nearest(walker: Walker, places: list[Hex]) -> Route | None:
    """A search for one hex heads straight there, so across open ground it is much the cheaper."""
    nearest = min(places, key=walker.start.at.distance)
    direct = is_straight_run(walker, nearest) and route_to(walker, any_of(nearest, [nearest]))
    return direct or route_to(walker, any_of(nearest, places))


def _to_last_seen(draft: Draft, figure: Figure, walker: Walker) -> tuple[Route, str] | None:
    mark = figure.mark(LastSeen)
    if mark and mark.at != figure.at and (route := route_to(walker, any_of(mark.at, [mark.at]))):
        return route, "makes for where it last saw a foe"
    draft.unmark(figure.id, LastSeen)
    return None


def _in_view(encounter: Encounter, figure: Figure) -> int:
    """A bit for each spot that it can see, or in the dark touch."""
    spots, dark = _spots(encounter.board), encounter.board.lighting.has_darkness
    seen = hexes_seen_by(encounter, [figure], spots) | set(figure.at.within(1) if dark else ())
    return sum(1 << n for n, at in enumerate(spots) if at in seen)


@by_identity(4)
def _spots(board: Board) -> tuple[Hex, ...]:
    """Every hex of a small map, and an even scattering of a large one's."""
    gap = math.ceil(math.sqrt(board.columns * board.rows / _MOST_SPOTS))
    return tuple(board.layout.hexes(range(1, board.columns + 1, gap), range(1, board.rows + 1, gap)))
