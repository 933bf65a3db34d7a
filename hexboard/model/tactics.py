"""How a bot fights. `bots/tactic_files` reads and writes these."""

from enum import StrEnum

from msgspec import Struct


class BundledTactic(StrEnum):
    """The files in `resources/tactics`."""

    AGGRESSIVE = "aggressive"
    CAUTIOUS = "cautious"
    SKIRMISHER = "skirmisher"
    RANDOM = "random"
    SCRIPTED = "scripted"


class Chooses(StrEnum):
    BY_WORTH = "by_worth"
    AT_RANDOM = "at_random"
    NOTHING = "nothing"  # it follows the figure's own orders


class WhenBeaten(StrEnum):
    FIGHT = "fight"
    FLEE = "flee"
    YIELD = "yield"


class Tactic(Struct, frozen=True, omit_defaults=True):
    """A tactic file with everything that it extends merged in. `docs/bots.md` explains each key."""

    name: str
    description: str = ""
    chooses: Chooses = Chooses.BY_WORTH
    never: tuple[str, ...] = ()
    prefer: tuple[str, ...] = ()
    hold: tuple[tuple[int, int], ...] = ()  # column and row, so that one file serves on either kind of grid
    caution: float = 1.0
    thrift: float = 1.0
    focus: float = 1.0
    protect: float = 1.0
    patience: int = 0
    flanks: bool = False
    keeps_range: bool = False
    gives_ground: bool = False
    holds_doorways: bool = False
    when_beaten: WhenBeaten = WhenBeaten.FIGHT
    beaten_at: float = 0.25

    def __str__(self) -> str:
        return self.name


AnyTactic = BundledTactic | Tactic
