"""The parts of a rule file that both GURPS systems have."""

from fractions import Fraction

from msgspec import Struct

from hexboard.basics.schema import Count, NotNegative, Positive
from hexboard.model import Posture
from hexboard.systems.declared import Option

PRONE_TWO_HEXES = Option(
    "prone_two_hexes", "Prone figures take two hexes", "One that lies or crawls also covers the hex behind it"
)


class PostureRule(Struct, frozen=True):
    move: NotNegative
    attack: int
    defence: int


class Postures(Struct, frozen=True):
    standing: PostureRule
    crouching: PostureRule
    kneeling: PostureRule
    crawling: PostureRule
    sitting: PostureRule
    lying: PostureRule

    def __getitem__(self, posture: Posture) -> PostureRule:
        rule: PostureRule = getattr(self, posture)
        return rule


class BlowRules(Struct, frozen=True):
    defence_base: int
    from_the_side: int
    stunned_defence: int
    most_shock: int
    shock_hp: Count
    shock_lasts: Positive
    major_wound: Positive
    reeling: NotNegative
    certain_death: Count
    range_steps: tuple[Positive, ...]
    range_tenfold: int
    wounding: dict[str, NotNegative]

    def range_modifier(self, yards: Fraction | int) -> int:
        tenfolds = 0
        while self.range_steps and yards > self.range_steps[-1] * 10**tenfolds:
            tenfolds += 1
        return tenfolds * self.range_tenfold - sum(yards > step * 10**tenfolds for step in self.range_steps)
