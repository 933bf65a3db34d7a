"""What the players' figures see, and what they remember."""

from collections import deque
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

import shapely

from hexboard.basics.caches import by_value
from hexboard.geometry import Hex
from hexboard.model import Encounter, FigureId, Patch
from hexboard.sight.ground import Area, area_of, joined, shape_of
from hexboard.sight.looks import look_from
from hexboard.sight.vision import hexes_in_view
from hexboard.timeline import Ledger


@dataclass(frozen=True)
class Veil:
    """The fog at one instant. While nothing changes it is the same object.

    Its exact outlines can be slow to work out, and only what the players are shown needs them.
    """

    looks: tuple[Patch, ...]  # from where the players' figures stand now
    explored: tuple[Ledger[Patch], ...]  # by side
    by_hand: Ledger[Patch]

    @cached_property
    def known(self) -> Area:
        return _known((*map(area_of, self.explored), area_of(self.by_hand)), area_of(self.by_hand, hidden=True))

    @cached_property
    def lit(self) -> Area:
        """The part of what is known that is in sight now."""
        return _uncovered(joined(map(shape_of, self.looks)), area_of(self.by_hand, hidden=True))


_recent_veils: deque[Veil] = deque(maxlen=4)


def eyes_of(encounter: Encounter) -> list[tuple[str, Hex]]:
    """The side and hex of each of the players' figures that is still in the fight."""
    players = encounter.fog.players
    return [(each.side, each.at) for each in encounter.figures.values() if each.side in players and not each.down]


def veil_of(encounter: Encounter) -> Veil | None:
    fog, knowledge = encounter.fog, encounter.knowledge
    if not fog.on:
        return None
    looks = tuple(look_from(encounter.board, at, fog.sight) for _, at in eyes_of(encounter))
    veil = Veil(looks, tuple(knowledge.explored.get(side, Ledger()) for side in fog.players), knowledge.by_hand)
    if same := next((each for each in tuple(_recent_veils) if each == veil), None):
        return same
    _recent_veils.appendleft(veil)
    return veil


def hexes_seen(encounter: Encounter, hexes: Collection[Hex]) -> set[Hex]:
    """Those of `hexes` whose centres the players can see, by the same line of sight as the rules use."""
    if not encounter.fog.on or not hexes:
        return set(hexes)
    layout = encounter.board.layout
    seen = hexes_in_view(encounter, [at for _, at in eyes_of(encounter)], hexes)
    if seen and not (covered := area_of(encounter.knowledge.by_hand, hidden=True)).is_empty:
        under = shapely.contains_xy(covered, [layout.centre(at) for at in seen])
        return {at for at, hidden in zip(seen, under, strict=True) if not hidden}
    return seen


def figures_seen(encounter: Encounter) -> set[FigureId]:
    """The figures that the players know of: all their own, and any other of which they see a part."""
    figures, players = encounter.figures.values(), encounter.fog.players
    others = {each.id: each.hexes for each in figures if each.side not in players and not each.hidden}
    seen = hexes_seen(encounter, {at for hexes in others.values() for at in hexes})
    own = {each.id for each in figures if each.side in players}
    return own | {key for key, hexes in others.items() if not seen.isdisjoint(hexes)}


@by_value(4)
def _known(memories: tuple[Area, ...], covered: Area) -> Area:
    return _uncovered(joined(memories), covered)


def _uncovered(area: Area, covered: Area) -> Area:
    return area if covered.is_empty else area.difference(covered)
