"""The things that are counted in a run."""

from enum import StrEnum
from typing import NamedTuple


class Kind(StrEnum):
    """The values are keys of the JSON."""

    WINS = "wins"
    DRAWS = "draws"
    LENGTH = "length"
    BLOWS = "blows"
    LATE = "late_defences"
    ANY_DOWN = "any_down"
    ANY_DEATH = "any_death"
    WIPE = "wipes"  # all of a side are down, whether dead or not
    SURVIVAL = "survival"
    DEATH = "deaths"
    INJURY = "injury"
    FATIGUE = "fatigue"
    USED = "used"
    MOVES = "moves"
    EFFECTS = "effects"
    POINTS = "points"


_SHARES = frozenset({Kind.WINS, Kind.DRAWS, Kind.ANY_DOWN, Kind.ANY_DEATH, Kind.WIPE, Kind.SURVIVAL, Kind.DEATH})


class Measure(NamedTuple):
    kind: Kind
    subject: str = ""  # a side, a figure or an effect
    action: str = ""  # what was used, or what points went on

    @property
    def is_share(self) -> bool:
        return self.kind in _SHARES


LENGTH = Measure(Kind.LENGTH)
