"""A figure's own table of hit locations, for one that is not built like a person."""

from __future__ import annotations

import re

from msgspec import Struct

from hexboard.basics import section
from hexboard.basics.errors import BadInput, shown
from hexboard.model.figures import Row
from hexboard.systems.declared import Field
from hexboard.systems.gurps.combat.locations import PARTS, TORSO
from hexboard.systems.kit.notation import Protection
from hexboard.systems.kit.notation.body_parts import part_like
from hexboard.systems.kit.notation.text import packed
from hexboard.systems.kit.rows import Rows


class BodyLocation(Struct, frozen=True):
    name: str  # in lower case, such as "foreleg" or "left wing". It may come twice, with other rolls
    part: str  # the standard part that it behaves as
    rolls: tuple[int, ...] = ()  # on 3d; with none it is struck only on purpose
    penalty: int | None = None  # None is its part's
    armour: Protection | None = None  # None is what is worn on its part
    own_dr: int | None = None  # under any armour, as a skull's 2. None is its part's

    @staticmethod
    def of(row: Row) -> BodyLocation:
        name = row["name"].lower()
        return BodyLocation(
            name,
            row.get("part") or part_like(name) or TORSO,
            _totals(row["rolls"]) if "rolls" in row else (),
            int(row["penalty"]) if "penalty" in row else None,
            Protection.parse(row["dr"]) if "dr" in row else None,
            int(row["own_dr"]) if "own_dr" in row else None,
        )


def _totals(written: str) -> tuple[int, ...]:
    totals: list[int] = []
    for part in written.split(","):
        found = re.fullmatch(r"(\d\d?)(?:-(\d\d?))?", part)
        if not found or not 3 <= int(found[1]) <= int(found[2] or found[1]) <= 18:
            raise BadInput(f'{shown(written)} is not a roll of 3d such as 5 or "7-8"')
        totals += range(int(found[1]), int(found[2] or found[1]) + 1)
    return tuple(totals)


def _rolls(value: object) -> str:
    written = packed(",".join(map(str, value)) if isinstance(value, list | tuple) else str(value))
    _totals(written)
    return written


_ROWS = Rows(
    "location",
    Field("rolls", "3d", _rolls, "never", "Such as 5 or 7-8"),
    Field("penalty", "To hit", section.between(-20, 20), "its part's"),
    Field("part", "Behaves as", section.word("part", PARTS), "by name", ", ".join(PARTS).capitalize()),
    Field("dr", "DR", lambda value: str(Protection.parse(str(value))), "its part's"),
    Field("own_dr", "Own DR", section.between(0, 100_000), "its part's", "Added to its armour, as a skull's 2 is"),
)
LOCATIONS = Field(
    "locations", "Hit locations", _ROWS, "a person's", "With no rows, it is built like a person", wide=True
)
