"""What a bot's side can see. Bots know the map, but not its secret doors, nor anyone out of sight."""

from msgspec.structs import replace

from hexboard.model import Encounter, Figure
from hexboard.sight import in_sight


def sees(encounter: Encounter, figure: Figure, foe: Figure) -> bool:
    """Whether it, or a friend who is still in the fight, has the foe in sight."""
    if foe.hidden:
        return False
    if _has_in_sight(encounter, figure, foe):
        return True
    friends = (each for each in encounter.figures.values() if each is not figure and not each.is_foe_of(figure))
    return any(not friend.down and _has_in_sight(encounter, friend, foe) for friend in friends)


def as_known(encounter: Encounter, figure: Figure) -> Encounter:
    """The fight without the foes that it cannot see. Every decision is made from this."""
    figures = encounter.figures
    unseen = {key for key, other in figures.items() if other.is_foe_of(figure) and not sees(encounter, figure, other)}
    if not unseen:
        return encounter
    # A mount and its riders name each other, so to see one is to know of all.
    unseen -= {key for other in figures.values() if other.id not in unseen for key in (other.mount, *other.riders)}
    return replace(encounter, figures={key: other for key, other in figures.items() if key not in unseen})


def _has_in_sight(encounter: Encounter, eye: Figure, foe: Figure) -> bool:
    board, farthest = encounter.board, encounter.fog.sight
    return any(eye.at.distance(at) <= farthest and (not board.walls or in_sight(board, eye.at, at)) for at in foe.hexes)
