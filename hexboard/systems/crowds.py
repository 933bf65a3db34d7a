"""The room that figures take up: who is in whose way, and how far apart they are."""

from collections.abc import Callable, Iterable
from functools import lru_cache

from msgspec.structs import replace

from hexboard.geometry import Hex
from hexboard.model import Encounter, Figure, Pose
from hexboard.model.riding import mount_of
from hexboard.pathing import Crowd, Price, Tariff, Walker


def crowd_around(encounter: Encounter, figure: Figure, places: Callable[[Figure], Iterable[Pose | Hex]]) -> Crowd:
    """`places` says where another's head counts as being. With a bare hex it keeps its facing."""
    foes: dict[Hex, str] = {}
    allies: dict[Hex, str] = {}
    bodies: list[Hex] = []
    level = figure.level
    for other in encounter.figures.values():
        is_foe = other.is_foe_of(figure)
        if other.id == figure.id or (is_foe and other.hidden) or other.mount is not None or other.level != level:
            continue
        if other.down:
            bodies += other.hexes
            continue
        held = foes if is_foe and not entangled(figure, other) else allies
        for place in places(other):
            pose = place if isinstance(place, Pose) else Pose(place, other.facing)
            for at in other.hexes if pose is other.pose else other.hexes_at(pose):
                held[at] = other.name
    return Crowd(foes, allies, frozenset(bodies))


def crowd_now(encounter: Encounter, figure: Figure) -> Crowd:
    return crowd_around(encounter, figure, lambda other: [other.pose])


def crowd_for_a_drag(encounter: Encounter, figure: Figure) -> Crowd:
    """A foe may not have left by the time the mover gets there, so it bars both ends of its plan."""
    return crowd_around(encounter, figure, lambda other: [other.final_pose, *[other.pose] * other.is_foe_of(figure)])


def entangled(figure: Figure, other: Figure) -> bool:
    """Foes in close combat, one of them large. They may move through each other, or neither could get clear."""
    return (figure.is_large or other.is_large) and not set(figure.hexes).isdisjoint(other.hexes)


def walker_for(encounter: Encounter, figure: Figure, tariff: Tariff, crowd: Crowd, stuck: str = "") -> Walker:
    """A flyer ignores terrain, and a rider can only turn. The air rate is the system's own to apply."""
    if mount := mount_of(encounter.figures, figure):
        stuck = f"{figure.name} is riding {mount.name}: move the mount, or dismount"
        return Walker(encounter.board, _in_the_saddle(tariff), figure.pose, Crowd(), stuck)
    tariff = _in_the_air(tariff) if figure.flying else tariff
    return Walker(encounter.board, tariff, figure.pose, crowd, stuck, figure.body)


def nearest_hex(figure: Figure, to: Hex) -> Hex:
    """The part of a figure that is nearest to a hex."""
    return min(figure.hexes, key=to.distance)


def rise_between(figure: Figure, other: Figure) -> int:
    return abs(figure.height - other.height)


def yards_between(figure: Figure, other: Figure) -> int:
    """From the first one's head, where its blows come from. A difference in height adds to it."""
    return figure.at.distance(nearest_hex(other, figure.at)) + rise_between(figure, other)


def adjacent(figure: Figure, other: Figure) -> bool:
    """Whether the first one's head is within a hex of any of the other, and within a yard of its height."""
    return max(figure.at.distance(nearest_hex(other, figure.at)), rise_between(figure, other)) <= 1


@lru_cache(maxsize=64)
def _in_the_air(tariff: Tariff) -> Tariff:
    return replace(tariff, terrain=(Price(),) * len(tariff.terrain))


@lru_cache(maxsize=64)
def _in_the_saddle(tariff: Tariff) -> Tariff:
    return replace(tariff, moves=tuple(move for move in tariff.moves if move.heading is None))
