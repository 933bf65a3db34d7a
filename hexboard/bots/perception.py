"""What a bot's side can see. Bots know the map, but not its secret doors, nor anyone out of sight."""

from msgspec.structs import replace

from hexboard.geometry import Hex
from hexboard.model import Encounter, Figure
from hexboard.sight import in_sight


def sees(encounter: Encounter, figure: Figure, foe: Figure) -> bool:
    return not foe.hidden and any(has_in_view(encounter, figure, at) for at in foe.hexes)


def has_in_view(encounter: Encounter, figure: Figure, at: Hex) -> bool:
    """Whether it, or a friend who is still in the fight, can see a hex."""
    if _is_in_sight(encounter, figure.at, at):
        return True
    friends = (each for each in encounter.figures.values() if each is not figure and not each.is_foe_of(figure))
    return any(not friend.down and _is_in_sight(encounter, friend.at, at) for friend in friends)


def as_known(encounter: Encounter, figure: Figure) -> Encounter:
    """The fight without the foes that it cannot see. Every decision is made from this."""
    figures = encounter.figures
    unseen = {key for key, other in figures.items() if other.is_foe_of(figure) and not sees(encounter, figure, other)}
    if not unseen:
        return encounter
    # A mount and its riders name each other, so to see one is to know of all.
    unseen -= {key for other in figures.values() if other.id not in unseen for key in (other.mount, *other.riders)}
    return replace(encounter, figures={key: other for key, other in figures.items() if key not in unseen})


def _is_in_sight(encounter: Encounter, eye: Hex, at: Hex) -> bool:
    return eye.distance(at) <= encounter.fog.sight and (not encounter.board.walls or in_sight(encounter.board, eye, at))
