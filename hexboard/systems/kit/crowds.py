"""The room that figures take up: who is in whose way, and how far apart they are."""

from collections import defaultdict
from collections.abc import Callable, Iterable

from msgspec.structs import replace

from hexboard.basics.caches import by_identity, by_value
from hexboard.geometry import Hex
from hexboard.model import Encounter, Figure, FigureId, Pose
from hexboard.model.riders import mount_of
from hexboard.pathing import Crowd, Price, Tariff, Walker
from hexboard.systems.kit.influences import why_rooted


class Occupancy:
    """Everyone's hexes, worked out once for all who set off at one instant."""

    def __init__(self, figures: Iterable[Figure], places: Callable[[Figure], Iterable[Pose]]) -> None:
        """`places` says where a figure counts as being."""
        self._standing: dict[int, list[tuple[Figure, Hex, bool]]] = defaultdict(list)  # by level
        self._bodies: dict[int, list[tuple[Figure, Hex]]] = defaultdict(list)
        for figure in figures:
            if figure.mount is None and figure.down:
                self._bodies[figure.level] += [(figure, at) for at in figure.hexes]
            elif figure.mount is None:
                for pose in places(figure):
                    hexes = figure.hexes if pose is figure.pose else figure.hexes_at(pose)
                    self._standing[figure.level] += [(figure, at, figure.is_large) for at in hexes]

    def around(self, figure: Figure) -> Crowd:
        foes: dict[Hex, str] = {}
        allies: dict[Hex, str] = {}
        large = figure.is_large
        for other, at, other_is_large in self._standing[figure.level]:
            if not other.is_foe_of(figure):
                if other.id != figure.id:
                    allies[at] = other.name
            elif not other.hidden:
                (allies if (large or other_is_large) and entangled(figure, other) else foes)[at] = other.name
        bodies = (
            at
            for other, at in self._bodies[figure.level]
            if other.id != figure.id and not (other.hidden and other.is_foe_of(figure))
        )
        return Crowd(foes, allies, frozenset(bodies))


def crowd_around(encounter: Encounter, figure: Figure, places: Callable[[Figure], Iterable[Pose]]) -> Crowd:
    return Occupancy(encounter.figures.values(), places).around(figure)


def crowd_now(encounter: Encounter, figure: Figure) -> Crowd:
    return _occupancy_now(encounter.figures).around(figure)


@by_identity(2)
def _occupancy_now(figures: dict[FigureId, Figure]) -> Occupancy:
    return Occupancy(figures.values(), lambda figure: [figure.pose])


def crowd_for_a_drag(encounter: Encounter, figure: Figure) -> Crowd:
    """A foe may not have left by the time the mover gets there, so it bars both ends of its plan."""

    def places(other: Figure) -> list[Pose]:
        return [other.final_pose, other.pose] if other.is_foe_of(figure) else [other.final_pose]

    return crowd_around(encounter, figure, places)


def entangled(figure: Figure, other: Figure) -> bool:
    """Foes in close combat, one of them large. They may move through each other, or neither could get clear."""
    return (figure.is_large or other.is_large) and not set(figure.hexes).isdisjoint(other.hexes)


def walker_for(encounter: Encounter, figure: Figure, tariff: Tariff, crowd: Crowd, stuck: str = "") -> Walker:
    """A flyer ignores terrain, and a rider can only turn. The air rate is the system's own to apply."""
    if mount := mount_of(encounter.figures, figure):
        stuck = f"{figure.name} is riding {mount.name}: move the mount, or dismount"
        return Walker(encounter.board, _in_the_saddle(tariff), figure.pose, Crowd(), stuck)
    if rooted := why_rooted(figure):
        stuck, tariff = rooted, replace(tariff, moves=tuple(move for move in tariff.moves if move.heading is None))
    tariff = _in_the_air(tariff) if figure.flying else tariff
    return Walker(encounter.board, tariff, figure.pose, crowd, stuck, figure.body)


def nearest_hex(figure: Figure, to: Hex) -> Hex:
    """The part of a figure that is nearest to a hex."""
    hexes = figure.hexes
    return hexes[0] if len(hexes) == 1 else min(hexes, key=to.distance)


def rise_between(figure: Figure, other: Figure) -> int:
    return abs(figure.height - other.height)


def yards_between(figure: Figure, other: Figure) -> int:
    """From the first one's head, where its blows come from. A difference in height adds to it."""
    return figure.at.distance(nearest_hex(other, figure.at)) + rise_between(figure, other)


def adjacent(figure: Figure, other: Figure) -> bool:
    """Whether the first one's head is within a hex of any of the other, and within a yard of its height."""
    return max(figure.at.distance(nearest_hex(other, figure.at)), rise_between(figure, other)) <= 1


@by_value(64)
def _in_the_air(tariff: Tariff) -> Tariff:
    return replace(tariff, terrain=(Price(),) * len(tariff.terrain))


@by_value(64)
def _in_the_saddle(tariff: Tariff) -> Tariff:
    return replace(tariff, moves=tuple(move for move in tariff.moves if move.heading is None))
