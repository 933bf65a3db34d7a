"""What Gunplay remembers about a figure."""

from hexboard.model import FigureId, Mark, Modifier, Relation
from hexboard.systems.kit.scores import TO_HIT
from hexboard.systems.turns.state import Condition


class Assisted(Condition, frozen=True, tag="gunplay.assisted"):
    """Advantage on its next roll."""


class Braced(Condition, frozen=True, tag="gunplay.braced"):
    """Disadvantage to the next attack on it, or advantage on its next save."""


class Disengaged(Condition, frozen=True, tag="gunplay.disengaged"):
    """Its moves give no openings."""


class Grappled(Condition, Relation, frozen=True, tag="gunplay.grappled"):
    """By `other`."""


class Shocked(Condition, frozen=True, tag="gunplay.shocked"):
    size: int = 0


class Dazed(Condition, frozen=True, tag="gunplay.dazed"):
    size: int = 0

    def modifier_for(self, score: str) -> Modifier | None:
        return Modifier("dazed", -self.size) if score == "ap" else None


class ArmHit(Condition, frozen=True, tag="gunplay.arm-hit"):
    size: int = 0

    @property
    def shown(self) -> str:
        return f"arm hit −{self.size}"

    def modifier_for(self, score: str) -> Modifier | None:
        return Modifier("arm hit", -self.size) if score == TO_HIT else None


class LegHit(Condition, frozen=True, tag="gunplay.leg-hit"):
    size: int = 0

    @property
    def shown(self) -> str:
        return f"leg hit −{self.size}"

    def modifier_for(self, score: str) -> Modifier | None:
        return Modifier("leg hit", -self.size) if score == "speed" else None


class OpeningGiven(Mark, frozen=True, tag="gunplay.opening-given"):
    to: FigureId
    move: int  # which of this turn's moves gave it

    keyed_by = ("to",)


class Stowage(Mark, frozen=True, tag="gunplay.stowage"):
    """A weapon that has been moved into or out of the inventory."""

    weapon: str
    stowed: bool

    keyed_by = ("weapon",)
