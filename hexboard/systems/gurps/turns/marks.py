"""What only GURPS turns remembers."""

from hexboard.geometry import Hex
from hexboard.model import Mark
from hexboard.systems.turns.state import Condition


class Manoeuvre(Mark, frozen=True, tag="gurps-turns.manoeuvre"):
    """What it did in its latest turn, and the hex where that turn began."""

    did: str
    start: Hex
    hexes: int = 0  # that it has entered


class AllOutDefence(Mark, frozen=True, tag="gurps-turns.all-out-defence"):
    variant: str


class Waiting(Mark, frozen=True, tag="gurps-turns.waiting"):
    """For `other`, or with none, for any foe."""

    for_the_gm: bool = False


class Frozen(Condition, frozen=True, tag="gurps-turns.frozen"):
    """It has not yet recovered from surprise."""


class NamedEffect(Condition, frozen=True, tag="gurps-turns.named-effect"):
    name: str

    keyed_by = ("name",)

    @property
    def shown(self) -> str:
        return self.name
