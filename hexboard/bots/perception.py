"""What a bot knows. Bots know the map, but not its secret doors, nor anyone out of sight."""

from msgspec.structs import replace

from hexboard.model import Encounter, Figure
from hexboard.sight import side_sees


def as_known(encounter: Encounter, figure: Figure) -> Encounter:
    """The fight without the foes that it cannot see. Every decision is made from this."""
    figures = encounter.figures
    unseen = {
        key for key, other in figures.items() if other.is_foe_of(figure) and not side_sees(encounter, figure, other)
    }
    if not unseen:
        return encounter
    # A mount and its riders name each other, so to see one is to know of all.
    unseen -= {key for other in figures.values() if other.id not in unseen for key in (other.mount, *other.riders)}
    return replace(encounter, figures={key: other for key, other in figures.items() if key not in unseen})
