"""Damage as character sheets store it. It is free text, which may hold more than notation does, in any language."""

import re
from collections.abc import Mapping

from msgspec import Struct

from hexboard.basics.errors import BadInput
from hexboard.systems.kit.notation import Damage
from hexboard.systems.kit.notation.damage import MODIFIER_WORDS, TYPE_WORDS
from hexboard.systems.kit.notation.text import plain

USUAL_TYPE = "cr"
_UNPLAYED = {"inc", "sur", "rad"}
_THEN = re.compile(r"(?:(?<!pi)(?<!pi\+)\+ ?|[,;] ?|and |plus |with )?\(?follow[- ]?up:? ?| \+ ?(?=\d{1,3}d)")
_AMOUNT = re.compile(
    r"(?:(?:thr|sw)\b|\d{1,3}d6?|\d{1,4}(?![\d/]))(?:[+-]\d{1,4}(?![\dd]))?(?: ?x ?\d{1,3})?"
    r"(?: ?\((?:[\d.,]{1,7}|∞|inf)\))?"
)
_FRAGMENTS = re.compile(r"\[(\d{1,3}d[^\]]*)\]")
_WORD = re.compile(r"(?:small |large |huge )?[^\W\d_]+(?:[+-]{1,2}(?!\w))?|[^\s,.]")


class Reading(Struct, frozen=True):
    damage: Damage
    whole: bool  # all that the sheet says is played
    unknown: tuple[str, ...] = ()  # words that stand where a type should, and were taken as the usual one
    follow_up: Damage | None = None


def read_damage(written: str, meanings: Mapping[str, str]) -> Reading:
    """`meanings` are the GM's types for unknown words. Raises BadInput if it does not start with dice or a number."""
    parts = _THEN.split(plain(written[:200]).replace("~", ""))
    first, *later = [part.strip() for part in parts if part.strip()] or [""]
    main = _one(first, meanings, USUAL_TYPE)
    if not later:
        return main
    if not _AMOUNT.match(later[0]) or "follow" not in written.lower():
        return Reading(main.damage, False, main.unknown)
    then = _one(later[0].removesuffix(")"), meanings, USUAL_TYPE)
    return Reading(main.damage, main.whole and then.whole and len(later) == 1, main.unknown + then.unknown, then.damage)


def _one(text: str, meanings: Mapping[str, str], usual: str) -> Reading:
    fragments = None
    if found := _FRAGMENTS.search(text):
        text, fragments = text.replace(found[0], " "), _one(found[1], meanings, "cut")
    if not (amount := _AMOUNT.match(text)):
        raise BadInput("no dice")
    words = [meanings.get(word, word) for word in _WORD.findall(text[amount.end() :])]
    kinds = [word for word in words if word in TYPE_WORDS]
    modifiers = [MODIFIER_WORDS[word] for word in words if word in MODIFIER_WORDS]
    others = [word for word in words if word not in TYPE_WORDS and word not in MODIFIER_WORDS]
    if not kinds and amount[0].isdecimal() and others[1:]:
        raise BadInput("a number that begins some other text")
    unknown = [] if kinds else [word for word in others if word[0].isalpha()][:1]
    parts = (amount[0], kinds[0] if kinds else usual, *modifiers, f"[{fragments.damage}]" if fragments else "")
    typed = len(kinds) + len(unknown) == 1 or (not kinds and usual != USUAL_TYPE)
    whole = typed and others == unknown and _UNPLAYED.isdisjoint(modifiers) and (not fragments or fragments.whole)
    return Reading(Damage.parse(" ".join(parts)), whole, (*unknown, *(fragments.unknown if fragments else ())))
