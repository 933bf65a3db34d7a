"""A figure's skills and spells, as they are typed."""

import re

from hexboard.basics import limits, section
from hexboard.basics.errors import BadInput, shown, within
from hexboard.basics.lists import split_list
from hexboard.systems.declared import Field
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
_SPELL = Rows(
    "spell",
    Field("skill", "Skill", _LEVEL, ""),
    *(
        Field(key, key.capitalize(), short_text, "")
        for key in ("class", "resist", "cost", "upkeep", "time", "duration")
    ),
    Field("effect", "Effect", short_text, ""),
)
SPELLS = Field("spells", "Spells", _SPELL, "none", "They are listed, and not yet cast", wide=True)
