"""Short forms of a figure's name, for tokens and lists."""

import re

_WORD = re.compile(r"[^\W_]+")


def initials(name: str) -> str:
    """Such as Og for Ogre, OW for Orc Warrior, and Or2 for Orc 2."""
    words: list[str] = _WORD.findall(name) or [name.strip()[:1] or "?"]
    number = words.pop()[-3:] if len(words) > 1 and words[-1].isdigit() else ""
    if len(words) > 1 and words[1][0].isupper():
        return words[0][0].upper() + words[1][0] + number
    return words[0][:2].capitalize() + number


def short_name(name: str) -> str:
    """Such as Cordia for Cordia Springston, and Orc 2 for Orc raider 2. Sir Aldith and "Orc, Warrior" stay whole."""
    first, *rest = name.split() or [name]
    if first.endswith((",", ":")):
        return name
    if rest and rest[-1].isdigit():
        return f"{first} {rest[-1]}"
    return first if len(first) > 3 else name
