"""A figure's sheet as GURPS reads it."""

import math
from fractions import Fraction

from msgspec import Struct

from hexboard.basics.caches import by_identity
from hexboard.basics.errors import BadInput, shown
from hexboard.basics.exact import ZERO
from hexboard.basics.section import between, not_negative, positive
from hexboard.model import Figure, Sheet
from hexboard.systems.declared import Field
from hexboard.systems.gurps.combat.armour import Armour, read_armour, read_dr
from hexboard.systems.gurps.combat.locations import PARTS, TORSO
from hexboard.systems.gurps.combat.weapons import Arms
from hexboard.systems.kit.fields import COMMON_FIELDS, common, own_part
from hexboard.systems.kit.scores import TO_DAMAGE, TO_HIT
from hexboard.systems.protocol import Json

_FASTEST = 1000  # the work of playing one second grows with the Action Rate


class Stats(Struct, frozen=True):
    base_move: Fraction
    move: Fraction
    enhanced_move: Fraction
    altered_time_rate: int
    st: int
    dx: int
    iq: int
    ht: int
    hp: int
    fp: int
    armour: Armour
    dodge: int | None  # None follows from Base Move
    block: int | None  # None follows from the shield skill
    shield: int | None
    arms: tuple[Arms, ...]
    sm: int
    air_move: Fraction

    @property
    def dr(self) -> int:
        return self.armour.at(TORSO).dr


def described(figure: Figure) -> dict[str, Json]:
    """Its lists and tables, for the JSON of `inspect`."""
    armour = stats_of(figure).armour
    return {
        "traits": [each for each in figure.sheet.lists.get("traits", ()) if isinstance(each, str)],
        "armour": {part: str(armour.at(part)) for part in (*PARTS, *armour.by_location)},
    }


def stats_of(figure: Figure) -> Stats:
    return _stats(figure.sheet)


def arms_of(figure: Figure, name: str | None = None) -> Arms:
    """The weapon of this name, or else the one in hand."""
    stats = stats_of(figure)
    name = name or figure.in_hand
    return next((arms for arms in stats.arms if arms.name == name), stats.arms[0])


@by_identity(4096)
def _stats(sheet: Sheet) -> Stats:
    sheet = own_part(sheet, FIGURE_FIELDS)
    whole = {key: int(value) for key, value in sheet.scores.items()}
    base_move = sheet.scores.get("base_move", Fraction(5))
    st, dx, iq, ht = (whole.get(key, 10) for key in ("st", "dx", "iq", "ht"))
    return Stats(
        base_move=base_move,
        move=sheet.scores.get("move", Fraction(math.floor(base_move)) or base_move),
        enhanced_move=sheet.scores.get("enhanced_move", ZERO),
        altered_time_rate=whole.get("altered_time_rate", 0),
        st=st,
        dx=dx,
        iq=iq,
        ht=ht,
        hp=whole.get("hp", max(st, 1)),
        fp=whole.get("fp", ht),
        armour=Armour.of(sheet),
        dodge=whole.get("dodge"),
        block=whole.get("block"),
        shield=whole.get("shield"),
        arms=tuple(Arms.of(weapon, st, dx) for weapon in sheet.weapons) or (Arms.fists(st, dx),),
        sm=whole.get("sm", 0),
        air_move=sheet.scores.get("air_move", 2 * base_move),
    )


def _speed(value: object) -> Fraction:
    if (speed := positive(value)) > _FASTEST:
        raise BadInput(f"{shown(value)} is past the limit of {_FASTEST:,}")
    return speed


def _half_levels(value: object) -> Fraction:
    levels = not_negative(value)
    if levels.denominator > 2 or levels > 30:
        raise BadInput("must be a whole or half number of levels, up to the limit of 30")
    return levels


_SCORE = between(0, 100_000)
_ABOVE_ZERO = between(1, 100_000)

FIGURE_FIELDS = (
    Field("base_move", "Base Move", _speed, "5", "Basic Speed, not rounded"),
    Field("move", "Move", _speed, "by Base Move", "Under the present load"),
    Field("enhanced_move", "Enhanced Move", _half_levels, "0", "Levels, whole or half"),
    Field("altered_time_rate", "Altered Time", between(0, 100), "0", "Levels of Altered Time Rate"),
    common("st", "10"),
    Field("dx", "DX", _SCORE, "10"),
    Field("iq", "IQ", _SCORE, "10"),
    Field("ht", "HT", _ABOVE_ZERO, "10"),
    common("hp", "as ST"),
    Field("fp", "FP", _SCORE, "as HT", "0 for one that never tires"),
    Field("dr", "DR", read_dr, "0", "All over but the eyes. In 4/2*, the 2 is against crushing, and * is flexible"),
    Field("armour", "Armour by location", read_armour, "as DR", "Such as arms 1; skull 6", wide=True),
    Field("dodge", "Dodge", _SCORE, "by Base Move"),
    Field("shield", "Shield skill", _SCORE, "no shield"),
    Field("block", "Block", _SCORE, "by shield"),
    *COMMON_FIELDS,
)


# What a trait or a mark may add to
SCORES = (
    TO_HIT, TO_DAMAGE, "parry", "block", "dodge", "dr", "iq", "ht", "base_move", "move", "altered_time_rate",
)  # fmt: skip
