"""What Ten Points a Turn remembers about a figure."""

from hexboard.model import Mark, Modifier
from hexboard.systems.kit.scores import TO_DAMAGE, TO_HIT
from hexboard.systems.turns.state import Condition

_SCORES = {"atk": TO_HIT, "dmg": TO_DAMAGE, "def": "def"}


class InStance(Mark, frozen=True, tag="ten-ap.in-stance"):
    name: str
    has_attacked: bool = False  # it counts only from then


class Distracted(Condition, frozen=True, tag="ten-ap.distracted"):
    what: str  # a key of DISTRACTIONS
    penalty: int = 0

    keyed_by = ("what",)

    @property
    def shown(self) -> str:
        return f"distracted {self.what}"

    def modifier_for(self, score: str) -> Modifier | None:
        return Modifier("distracted", self.penalty) if score == _SCORES[self.what] else None
