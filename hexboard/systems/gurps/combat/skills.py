"""A figure's skills and spells, as they are typed."""

import re

from hexboard.basics import limits, section
from hexboard.basics.errors import BadInput, shown, within
from hexboard.basics.lists import split_list
from hexboard.dice import Dice
from hexboard.systems.declared import Field
from hexboard.systems.kit.notation import Damage, Range
from hexboard.systems.kit.rows import Rows, short_text

_MOST_SKILLS, _LONGEST_ENTRY = 1000, 220
_LEVEL = section.between(0, 100)
# Books write "Broadsword-14", and may add the points spent, as in "[4]".
_ENTRY = re.compile(r"(?P<name>.*?[^\s:=–−-])[\s:=–−-]+(?P<level>\d+)(?:\s*\[\d+\])?\.?")


def _skills(value: object) -> dict[str, str]:
    entries = [_entry(each) for each in split_list(value)] if isinstance(value, str) else section.mapping(value).items()
    limits.at_most(len(entries), _MOST_SKILLS, "skills")
    found: dict[str, tuple[str, str]] = {}
    for written, level in entries:
        with within(shown(written)):
            name = short_text(written)
            if not _ENTRY.fullmatch(f"{name} 1"):
                raise BadInput("is not the name of a skill")
            if name.casefold() in found:
                raise BadInput("is given twice")
            found[name.casefold()] = name, str(_LEVEL(level))
    return dict(found.values())


def _entry(written: str) -> tuple[str, object]:
    if len(written) > _LONGEST_ENTRY or not (found := _ENTRY.fullmatch(written)):
        raise BadInput(f'{shown(written)} is not a skill with its level, such as "Wrestling 14"')
    return found["name"], found["level"]


SKILLS = Field("skills", "Skills", _skills, "none", "Such as Wrestling 14; Acrobatics 12", wide=True)


def _healing(value: object) -> str:
    written = short_text(value)
    return str(section.between(1, 1000)(written) if written.isdecimal() else Dice.parse(written))


def _range(value: object) -> str:
    return str(Range.parse(short_text(value)))


def _damage(value: object) -> str:
    if (damage := Damage.parse(short_text(value))).base:
        raise BadInput(f"{shown(value)} needs dice, as in 1d burn")
    return str(damage)


SPELL_ROWS = Rows(
    "spell",
    Field("skill", "Skill", _LEVEL, "IQ + Magery − 2", "With Magery already in it"),
    Field("class", "Class", short_text, "Regular", "Regular, Area, Missile, Melee, Blocking or Information"),
    Field("resist", "Resist", short_text, "none", "Such as HT, Will-2 or none"),
    Field("cost", "Cost", short_text, "", "Such as 3, 1-4 or 1-Magery"),
    Field("upkeep", "Upkeep", short_text, "none", "Such as 2, half or same"),
    Field("time", "Time", short_text, "1 sec", "Such as 2 sec"),
    Field("duration", "Duration", short_text, "as its effect", "Such as 10 sec, 1 min or instant"),
    Field("effect", "Effect", short_text, "", "One of the rules' effects, or none"),
    Field("damage", "Damage", _damage, "none", "For each point of energy, such as 1d burn"),
    Field("range", "Range", _range, "50", "Of a missile, such as 25/50"),
    Field("heal", "Heal", _healing, "none", "HP for each point of energy, such as 2"),
)
SPELLS = Field("spells", "Spells", SPELL_ROWS, "none", "Point at a heading for what it takes", wide=True)
