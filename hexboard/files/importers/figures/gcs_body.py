"""The body table of a GCS sheet, with the DR of each location."""

import math
import re
from collections.abc import Callable, Iterator, Sequence

from hexboard.basics.errors import within
from hexboard.basics.exact import exact
from hexboard.files.importers.figures.gcs_format import Body, Location, Number, Row, enabled
from hexboard.files.importers.figures.sheet_body import Place
from hexboard.systems.kit.notation import Protection
from hexboard.systems.kit.notation.damage import TYPE_WORDS

_FLEXIBLE = re.compile(r"(?<![\w-])(?<!not )flexible|tough skin", re.IGNORECASE)
_LOWEST_ROLL = 3


def places_of(body: Body, worn: Sequence[Row], note: Callable[[str], None]) -> Iterator[Place]:
    """`worn` is the traits and the equipped gear."""
    flexible, rigid = _covered(worn)
    unplayed: dict[str, None] = {}
    first = _LOWEST_ROLL
    for location in body.locations or ():
        name = " ".join(location.table_name.split())[:60] or location.id[:60] or "Body"
        keys = {location.id.lower(), "all"} - ({"all"} if location.id == "eye" else set())
        with within(name):
            dr = _protection(location, bool(keys & flexible) and not keys & rigid, unplayed)
            own = _whole(location.dr_bonus) if location.table_name else None
            yield Place(name, location.id, dr, _rolls(location, first), _whole(location.hit_penalty), own)
        first += location.slots
    if unplayed:
        note(f"DR against these is not played, as they are not types of damage: {', '.join(unplayed)}")
    if any(location.sub_table for location in body.locations or ()):
        note("The tables within hit locations are not played")


def _rolls(location: Location, first: int) -> str:
    if location.calc and location.calc.roll_range:
        return location.calc.roll_range.replace("–", "-").strip("- ")
    last = first + location.slots - 1
    return "" if last < first else str(first) if last == first else f"{first}-{last}"


def _protection(location: Location, flexible: bool, unplayed: dict[str, None]) -> Protection | None:
    """GCS stores the DR against everything, and what each type of damage adds to that."""
    if location.calc is None:
        return None
    stored = location.calc.dr if isinstance(location.calc.dr, dict) else {"all": location.calc.dr}
    dr = _whole(stored.get("all", 0))
    by_type: dict[str, int] = {}
    for written, more in stored.items():
        if written == "all" or not _whole(more):
            continue
        for word in re.split(r"\s*(?:[,/&]|\band\b)\s*", written[:60].lower().strip()):
            if kind := TYPE_WORDS.get(word):
                by_type[kind] = max(0, by_type.get(kind, dr) + _whole(more))
            else:
                unplayed[word] = None
    return Protection(max(0, dr), by_type.pop("cr", None), flexible and dr > 0, tuple(by_type.items()))


def _covered(worn: Sequence[Row]) -> tuple[set[str], set[str]]:
    """The locations under flexible armour, and under rigid. Only its notes or modifiers say which it is."""
    flexible, rigid = set[str](), set[str]()
    for row in worn:
        if features := [each for each in row.features or () if each.type == "dr_bonus"]:
            said = " ".join((row.title, row.remarks, *(each.name for each in enabled(row.modifiers))))
            for feature in features:
                places = (each.lower() for each in feature.locations or [feature.location])
                (flexible if _FLEXIBLE.search(said) else rigid).update(places)
    return flexible, rigid


def _whole(number: Number) -> int:
    return number if isinstance(number, int) else math.floor(exact(number))
