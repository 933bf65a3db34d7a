"""What Gunplay remembers about a figure."""

from hexboard.model import FigureId, Mark, Relation
from hexboard.systems.turns.state import Condition


class Assisted(Condition, frozen=True, tag="gunplay.assisted"):
    """Advantage on its next roll."""


class Braced(Condition, frozen=True, tag="gunplay.braced"):
    """Disadvantage to the next attack on it, or advantage on its next save."""


class Disengaged(Condition, frozen=True, tag="gunplay.disengaged"):
    """Its moves give no openings."""


class Grappled(Condition, Relation, frozen=True, tag="gunplay.grappled"):
    """By `other`."""


class OpeningGiven(Mark, frozen=True, tag="gunplay.opening-given"):
    to: FigureId
    move: int  # which of this turn's moves gave it

    keyed_by = ("to",)


class Stowage(Mark, frozen=True, tag="gunplay.stowage"):
    """A weapon that has been moved into or out of the inventory."""

    weapon: str
    stowed: bool

    keyed_by = ("weapon",)
