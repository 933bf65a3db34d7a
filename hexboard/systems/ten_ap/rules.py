"""The shape of `rules/ten-ap.toml`, and the keys of figures and weapons."""

from typing import Annotated

from msgspec import Struct

from hexboard.basics.exact import signed
from hexboard.basics.schema import Count, NotNegative, Positive, modest_positive
from hexboard.basics.section import between, word
from hexboard.dice import Dice
from hexboard.systems.declared import Field, Option
from hexboard.systems.kit.basic_roll import read_basic_dice
from hexboard.systems.kit.fields import COMMON_FIELDS, ITEM, OFF_HAND, SheetReader, common
from hexboard.systems.kit.figure_scores import Amount, amount_of
from hexboard.systems.kit.grants import WEAPON_ACTION_FIELDS
from hexboard.systems.turns.figure_scores import CarryOver
from hexboard.systems.turns.rules import TurnRules, rules_reader

SIZES = ("small", "medium", "large")
ATK, DEF, ARM, POW = 5, 12, 10, 8  # ours: the draft gives no figures

FACING = Option("facing", "Facing", "A blow from behind is a back strike")
FIGURE_FIELDS = (
    Field("atk", "ATK", between(-100, 100), str(ATK)),
    Field("def", "DEF", between(0, 100), str(DEF)),
    Field("pow", "POW", between(0, 100), str(POW), "For its fists, and any weapon that has none of its own"),
    Field("arm", "ARM", between(0, 100), str(ARM)),
    common("hp", "10"),
    *COMMON_FIELDS,
)
WEAPON_FIELDS = (
    Field("pow", "POW", between(0, 100), "its wielder's"),
    Field("size", "Size", word("size", SIZES), "none", "Small, medium or large"),
    common("reach", "1"),
    common("range", "melee", "In hexes"),
    OFF_HAND,
    ITEM,
    *WEAPON_ACTION_FIELDS,
)
score = SheetReader(FIGURE_FIELDS, signed=("atk",))


class Options(Struct, frozen=True):
    facing: bool


class Turn(Struct, frozen=True):
    ap: Annotated[Amount, amount_of(modest_positive)]
    carry_over: CarryOver


class BasicRoll(Struct, frozen=True):
    roll: Annotated[Dice | None, lambda value: None if value == "" else read_basic_dice(value)]


class Movement(Struct, frozen=True):
    run_hexes: Positive
    charge_hexes: Positive
    boost_after: NotNegative


class Weapons(Struct, frozen=True):
    small: Positive
    medium: Positive
    large: Positive
    off_hand: NotNegative


class Blows(Struct, frozen=True):
    dice: Count
    free_strike: int
    back_strike: int
    cover: int
    distraction: int
    fall_pow: int


class Stance(Struct, frozen=True):
    atk: int = 0
    dmg: int = 0
    defence: int = 0

    def __str__(self) -> str:
        changes = {"ATK": self.atk, "damage": self.dmg, "DEF": self.defence}
        return ", ".join(f"{signed(change)} {score}" for score, change in changes.items() if change)


class Rules(TurnRules, frozen=True):
    options: Options
    turn: Turn
    dice: BasicRoll
    movement: Movement
    weapons: Weapons
    blows: Blows
    stances: dict[str, Stance]

    @property
    def to_hit(self) -> Dice:
        return self.dice.roll or Dice(self.blows.dice)


rules_of = rules_reader(Rules)
