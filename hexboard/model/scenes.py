"""One evening is a run of scenes: fights, and the exploring between them. Each has its own clock."""

from msgspec import Struct

from hexboard.model.orders import FigureId


class Scene(Struct, frozen=True, omit_defaults=True):
    number: int = 0  # how many came before it
    exploring: bool = False
    party: tuple[str, ...] = ()  # the sides that explore
    aside: frozenset[FigureId] = frozenset()  # on the map, but with no part in this scene
    rested: int = 0  # minutes
