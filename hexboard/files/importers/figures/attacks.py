"""The attacks on a GURPS character sheet, turned into weapons."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from enum import Enum, auto

from msgspec import Struct

from hexboard.basics import limits
from hexboard.basics.errors import BadInput
from hexboard.dice import Dice
from hexboard.engine.edits import free_name
from hexboard.files.parties import weapon_fields

_MOST_ATTACKS = 500
_ENDLESS = 999  # shots, for a power that needs no loading
_LONGEST_RELOAD = 100
_DAMAGE = re.compile(
    r"~?(?P<dice>\d{1,3}d6?(?:[+-]\d{1,4}(?![\dd]))?(?:\s?[x×]\s?\d{1,3})?)"
    r"\s*(?:\((?P<divisor>[^)]*)\))?\s*(?P<type>[a-z]+[+-]{0,2})?(?P<rest>.*)",
    re.DOTALL,
)
_TYPES = re.compile(r"\b(?:cr|cut|imp|burn|cor|tox|fat)\b|\bpi\b[+-]{0,2}")
_SHOTS = re.compile(r"(?:T|(?P<shots>\d{1,4})(?:\+(?P<chambered>\d))?)[^(]*(?:\((?P<reload>\d{1,3})(?P<each>i)?)?")

Keys = dict[str, str | int]


class Origin(Enum):
    BODY = auto()  # a punch, kick or bite that anyone has
    TRAIT = auto()
    SPELL = auto()
    EQUIPPED = auto()
    STOWED = auto()


class Attack(Struct, frozen=True):
    """One way of using a weapon, in the sheet's own words."""

    owner: str
    usage: str
    origin: Origin
    skill: int
    damage: str
    ranged: bool
    reach: str = ""
    parry: str = ""
    block: str = ""
    range: str = ""  # the half-damage range and the longest, or the longest alone
    accuracy: str = ""
    shots: str = ""


class _Armed(Struct, frozen=True):
    keys: Keys
    origin: Origin
    merit: tuple[int, int]  # twice the mean damage, and the skill


def leading(text: str) -> int | None:
    """The number in "9U" or "3+1". None for "No"."""
    found = re.match(r"\s*[~+]?(\d{1,6})", text)
    return int(found[1]) if found else None


def best_block(attacks: Sequence[Attack]) -> int | None:
    scores = (leading(attack.block) for attack in attacks if attack.origin is not Origin.STOWED)
    return max(filter(None, scores), default=None)


def weapons_of(attacks: Sequence[Attack], st: int, note: Callable[[str], None]) -> tuple[list[Keys], str | None]:
    """Each weapon's keys, and the name of the one in hand."""
    limits.at_most(len(attacks), _MOST_ATTACKS, "attacks")
    modes = Counter(attack.owner for attack in attacks)
    armed: list[_Armed] = []
    seen: list[Keys] = []
    unusable, simplified = [], []
    for attack in attacks:
        name = _name(attack, several=modes[attack.owner] > 1)
        try:
            damage, twice_mean, whole = _damage(attack.damage)
            keys: Keys = {"name": name, "skill": max(attack.skill, 0), "damage": damage}
            keys |= _ranged(attack, st) if attack.ranged else _melee(attack)
            for key in keys.keys() - {"name"}:
                weapon_fields()[key].read(keys[key])
        except BadInput:
            unusable.append(name)
            continue
        if keys not in seen:
            seen.append(keys)
            name = free_name(name, {str(each.keys["name"]).casefold() for each in armed})
            armed.append(_Armed(keys | {"name": name}, attack.origin, (twice_mean, attack.skill)))
            simplified += [] if whole else [f"{name}, {attack.damage[:40]} as {damage}"]
    if unusable:
        note(f"Left out, having no plain damage or range: {', '.join(dict.fromkeys(unusable))}")
    if simplified:
        note(f"Damage is simplified: {'; '.join(simplified)}")
    if any(each.origin is Origin.SPELL for each in armed):
        note("Spells attack at their least damage, with no casting time or cost")
    return [each.keys for each in armed], _in_hand(armed)


def _in_hand(armed: Sequence[_Armed]) -> str | None:
    """The most damaging that is equipped. Someone holding a knife does not start with a kick."""
    holds = any(each.origin is Origin.EQUIPPED for each in armed)
    last = (Origin.SPELL, Origin.STOWED, *[Origin.BODY] * holds)
    best = max(armed, key=lambda each: (each.origin not in last, each.merit), default=None)
    return str(best.keys["name"]) if best else None


def _name(attack: Attack, *, several: bool) -> str:
    owner, usage = " ".join(attack.owner.split()), " ".join(attack.usage.split())
    if usage and (not owner or owner.casefold() == "natural attacks"):
        return usage
    return f"{owner} ({usage})" if several and usage and usage != owner else owner or "Weapon"


def _damage(written: str) -> tuple[str, int, bool]:
    """As Hexboard writes it, twice its mean, and whether that is all that the sheet says."""
    text = written[:200].strip().lower().replace("−", "-")
    found = _DAMAGE.match(text)
    if not found:
        raise BadInput("no dice")
    dice, kind, divisor = Dice.parse(found["dice"]), _TYPES.search(text), found["divisor"] or ""
    piercing = f"({divisor})" if re.fullmatch(r"[1-9]\d{0,2}", divisor) else ""
    whole = bool(kind) and not found["rest"].strip() and bool(piercing) == bool(divisor)
    return f"{dice}{piercing} {kind[0] if kind else 'cr'}", dice.totals[0] + dice.totals[-1], whole


def _melee(attack: Attack) -> Keys:
    reach = ",".join(re.findall(r"(?:\bC\b|\d{1,2})(?:-\d{1,2})?", attack.reach.upper().replace("–", "-")))
    return {"reach": reach or "C", "parry": leading(attack.parry) or 0}


def _ranged(attack: Attack, st: int) -> Keys:
    found = re.findall(r"([x×]?)(\d{1,7}(?:\.\d{1,4})?)", attack.range.replace(",", ""))
    yards = [int(float(number) * (st if by_st else 1)) for by_st, number in found[:2]]
    if not yards:
        raise BadInput("no range")
    keys: Keys = {"range": yards[-1], "accuracy": leading(attack.accuracy) or 0}
    if 0 < yards[0] < yards[-1]:
        keys["half_range"] = yards[0]
    if load := _SHOTS.match(attack.shots.strip()):
        shots = max(1, int(load["shots"] or 1) + int(load["chambered"] or 0))
        readies = int(load["reload"] or 1) * (shots if load["each"] else 1)
        return keys | {"shots": shots, "reload": min(max(readies, 1), _LONGEST_RELOAD)}
    return keys | {"shots": 1 if attack.origin is Origin.SPELL else _ENDLESS}
