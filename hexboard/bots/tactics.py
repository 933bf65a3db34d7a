"""The named ways of fighting, and who is played by which."""

from fractions import Fraction

from msgspec import Struct

from hexboard.model import Encounter, Figure
from hexboard.model.figures import Tactic


class Manner(Struct, frozen=True):
    description: str
    least_odds: Fraction = Fraction(0)  # a defence that costs something must be this likely to work
    patience: int = 0  # how often it waits for a foe to come to it
    rash: bool = False  # it strains itself or drops its guard for a blow even before it is wounded
    flanks: bool = False
    keeps_range: bool = False
    gives_ground: bool = False  # once it is wounded


MANNERS = {
    Tactic.AGGRESSIVE: Manner("Goes straight for a foe and keeps attacking", least_odds=Fraction(1, 5), rash=True),
    Tactic.CAUTIOUS: Manner(
        "Lets the foe come to it, always defends, and gives ground when wounded",
        patience=2,
        keeps_range=True,
        gives_ground=True,
    ),
    Tactic.SKIRMISHER: Manner(
        "Works round behind a busy foe, and keeps its range with a bow",
        least_odds=Fraction(1, 10),
        flanks=True,
        keeps_range=True,
    ),
    Tactic.RANDOM: Manner("Gives random legal orders, as a yardstick for the others"),
}


def tactic_of(encounter: Encounter, figure: Figure) -> Tactic:
    side = encounter.sides.get(figure.side)
    return figure.tactic or (side and side.tactic) or Tactic.AGGRESSIVE


def is_bot(encounter: Encounter, figure: Figure) -> bool:
    if figure.bot is not None:
        return figure.bot
    side = encounter.sides.get(figure.side)
    return bool(side and side.bot)
