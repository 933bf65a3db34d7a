"""What the players' figures see, and what they remember."""

from collections import deque
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

import shapely

from hexboard.basics.caches import by_value
from hexboard.geometry import Hex, Point
from hexboard.model import Encounter, Figure, FigureId, Patch
from hexboard.model.fog import GRAIN
from hexboard.model.light import TOTAL_DARKNESS
from hexboard.sight.glimpses import Glow, glows_in, ground_seen
from hexboard.sight.ground import Area, area_of, joined, patches_of, shape_of
from hexboard.sight.lamps import darkness_at
from hexboard.sight.looks import look_from
from hexboard.sight.senses import senses_of
from hexboard.sight.vision import hexes_seen_by
from hexboard.timeline import Ledger


@dataclass(frozen=True)
class Veil:
    """The fog at one instant. While nothing changes it is the same object.

    Its exact outlines can be slow to work out, and only what the players are shown needs them.
    """

    looks: tuple[Patch, ...]  # the ground that the players' figures see now
    explored: tuple[Ledger[Patch], ...]  # by side
    by_hand: Ledger[Patch]
    glows: tuple[Glow, ...] = ()  # the lights that they see shining

    def knows(self, point: Point) -> bool:
        return bool(shapely.intersects_xy(self.known, *point))

    def sees(self, point: Point) -> bool:
        """A light that is set in a wall is seen from either side."""
        return bool(shapely.dwithin(self.lit, shapely.Point(point), 4 * GRAIN))

    @cached_property
    def known(self) -> Area:
        return _known((*map(area_of, self.explored), area_of(self.by_hand)), area_of(self.by_hand, hidden=True))

    @cached_property
    def lit(self) -> Area:
        """The part of what is known that is in sight now."""
        return _uncovered(joined(map(shape_of, self.looks)), area_of(self.by_hand, hidden=True))


_recent_veils: deque[Veil] = deque(maxlen=4)


def eyes_of(encounter: Encounter) -> list[Figure]:
    """The players' figures that are still in the fight."""
    return [each for each in encounter.figures.values() if each.side in encounter.fog.players and not each.down]


def veil_of(encounter: Encounter) -> Veil | None:
    fog, knowledge = encounter.fog, encounter.knowledge
    if not fog.on:
        return None
    looks = tuple(patch for eye in eyes_of(encounter) for patch in ground_seen(encounter, eye))
    explored = tuple(knowledge.explored.get(side, Ledger()) for side in fog.players)
    veil = Veil(looks, explored, knowledge.by_hand, _glows_seen(encounter))
    if same := next((each for each in tuple(_recent_veils) if each == veil), None):
        return same
    _recent_veils.appendleft(veil)
    return veil


def hexes_seen(encounter: Encounter, hexes: Collection[Hex], *, warm: bool = False) -> set[Hex]:
    """Those of `hexes` whose centres the players can see, or else a `warm` body there, by the test that the rules use.

    Without fog, no wall hides anything from them, but total darkness does.
    """
    if not hexes or not (encounter.fog.on or encounter.board.lighting.has_darkness):
        return set(hexes)
    layout, eyes = encounter.board.layout, eyes_of(encounter)
    if not encounter.fog.on:
        keen = any(not senses_of(eye.sheet).penalty(TOTAL_DARKNESS, warm=warm) for eye in eyes)
        return {at for at in hexes if keen or darkness_at(encounter, at) > TOTAL_DARKNESS}
    seen = hexes_seen_by(encounter, eyes, hexes, warm=warm)
    if seen and not (covered := area_of(encounter.knowledge.by_hand, hidden=True)).is_empty:
        under = shapely.contains_xy(covered, [layout.centre(at) for at in seen])
        return {at for at, hidden in zip(seen, under, strict=True) if not hidden}
    return seen


def figures_seen(encounter: Encounter) -> set[FigureId]:
    """The figures that the players know of: all their own, and any other of which they see a part."""
    figures, players = encounter.figures.values(), encounter.fog.players
    found = {each.id for each in figures if each.side in players}
    others = [each for each in figures if each.side not in players and not each.hidden]
    dark = encounter.board.lighting.has_darkness
    for warm in (False, True):
        alike = {each.id: each.hexes for each in others if warm == (dark and senses_of(each.sheet).warm)}
        seen = hexes_seen(encounter, {at for hexes in alike.values() for at in hexes}, warm=warm)
        found.update(key for key, hexes in alike.items() if not seen.isdisjoint(hexes))
    return found


def _glows_seen(encounter: Encounter) -> tuple[Glow, ...]:
    if not encounter.board.lighting.has_darkness:
        return ()
    looks = dict.fromkeys(look_from(encounter.board, eye.at, encounter.fog.sight) for eye in eyes_of(encounter))
    glows = tuple(glow for look in looks for glow in glows_in(encounter, look))
    if (covered := area_of(encounter.knowledge.by_hand, hidden=True)).is_empty:
        return glows
    return tuple(
        Glow(each.light, patches_of(joined(map(shape_of, each.patches)).difference(covered))) for each in glows
    )


@by_value(4)
def _known(memories: tuple[Area, ...], covered: Area) -> Area:
    return _uncovered(joined(memories), covered)


def _uncovered(area: Area, covered: Area) -> Area:
    return area if covered.is_empty else area.difference(covered)
