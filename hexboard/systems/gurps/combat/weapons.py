"""Weapons as GURPS reads them."""

from __future__ import annotations

from msgspec import Struct

from hexboard.basics.section import between, positive
from hexboard.dice import Dice
from hexboard.model import Weapon
from hexboard.systems.declared import Field
from hexboard.systems.kit.fields import ITEM, common
from hexboard.systems.kit.notation import Damage, parse_reach


class Arms(Struct, frozen=True):
    """One way of using a weapon, with every default filled in."""

    name: str
    item: str
    skill: int
    damage: Damage
    reach: frozenset[int]
    parry: int | None  # None is the usual share of its skill; 0 cannot parry
    range: int = 0  # above 0 it is a ranged weapon
    half_range: int = 0
    accuracy: int = 0
    shots: int = 1
    reload: int = 1
    loaded: int = 1

    @staticmethod
    def of(weapon: Weapon, st: int, dx: int) -> Arms:
        scores = {key: int(value) for key, value in weapon.scores.items()}
        shots = scores.get("shots", 1)
        return Arms(
            weapon.name,
            weapon.item,
            scores.get("skill", dx),
            Damage.parse(weapon.words["damage"]) if "damage" in weapon.words else _punch(st),
            parse_reach(weapon.words.get("reach", "1")),
            scores.get("parry"),
            scores.get("range", 0),
            scores.get("half_range", 0),
            scores.get("accuracy", 0),
            shots,
            scores.get("reload", 1),
            min(shots, scores.get("loaded", shots)),
        )

    @staticmethod
    def fists(st: int, dx: int) -> Arms:
        return Arms("Punch", "Punch", dx, _punch(st), frozenset({0, 1}), None)

    def __str__(self) -> str:
        reach = ",".join(str(yards or "C") for yards in sorted(self.reach))
        extent = f"Acc {self.accuracy} · {self.range} yd" if self.range else f"reach {reach}"
        return f"{self.name} {self.skill} · {self.damage} · {extent}"


def _punch(st: int) -> Damage:
    """Thrust less one. Thrust gains a pip for every two points of ST, and four pips make a die."""
    pips = (min(st, 40) - 1) // 2 - 6 + max(st - 40, 0) * 2 // 5
    dice = 1 + max(0, (pips + 1) // 4)
    return Damage(Dice(min(dice, 999), 6, pips - 4 * (dice - 1) - 1))


WEAPON_FIELDS = (
    common("skill", "as DX"),
    common("damage", "a punch", "Such as 1d+2 cut, or 2d(2) pi with an armour divisor"),
    common("reach", "1", "Such as 1, C,1 or 1-3"),
    Field("parry", "Parry", between(0, 100), "by skill", "0 cannot parry"),
    common("range", "melee", "In yards. A weapon with a range is shot or thrown"),
    Field("half_range", "½D", positive, "none", "Damage is halved from this many yards"),
    Field("accuracy", "Acc", between(0, 100), "0"),
    Field("shots", "Shots", between(1, 10_000), "1", "Between reloads"),
    Field("reload", "Reload", between(1, 100), "1", "The Ready actions that a reload takes"),
    common("loaded", "full", "The shots in it when the fight starts"),
    ITEM,
)
