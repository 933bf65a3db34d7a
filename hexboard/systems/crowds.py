"""The room that figures take up: who is in whose way, and how far apart they are."""

from collections.abc import Callable, Iterable

from hexboard.geometry import Hex
from hexboard.model import Encounter, Figure
from hexboard.pathing import Crowd, Tariff, Walker


def crowd_around(encounter: Encounter, figure: Figure, places: Callable[[Figure], Iterable[Hex]]) -> Crowd:
    foes: dict[Hex, str] = {}
    allies: dict[Hex, str] = {}
    bodies = []
    for other in encounter.figures.values():
        is_foe = other.is_foe_of(figure)
        if other.id == figure.id or (is_foe and other.hidden):
            continue
        if other.down:
            bodies.append(other.at)
        else:
            for at in places(other):
                (foes if is_foe else allies)[at] = other.name
    return Crowd(foes, allies, frozenset(bodies))


def crowd_now(encounter: Encounter, figure: Figure) -> Crowd:
    return crowd_around(encounter, figure, lambda other: [other.at])


def crowd_for_a_drag(encounter: Encounter, figure: Figure) -> Crowd:
    """A foe may not have left by the time the mover gets there, so it bars both ends of its plan."""
    return crowd_around(encounter, figure, lambda other: [other.destination, *[other.at] * other.is_foe_of(figure)])


def walker_for(encounter: Encounter, figure: Figure, tariff: Tariff, crowd: Crowd, stuck: str = "") -> Walker:
    return Walker(encounter.board, tariff, figure.pose, crowd, stuck)


def nearest_hex(figure: Figure, to: Hex) -> Hex:
    """The part of a figure that is nearest to a hex."""
    return figure.at


def yards_between(figure: Figure, other: Figure) -> int:
    """From the first one's head, where its blows come from."""
    return figure.at.distance(nearest_hex(other, figure.at))
