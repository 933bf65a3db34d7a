"""What the readers of GURPS character sheets share: gathering one figure, and saying what was guessed."""

import base64
import math
import re
from collections.abc import Sequence
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from hexboard.basics.errors import BadInput
from hexboard.basics.exact import amount
from hexboard.files.importers.figures.attacks import Attack, best_block, weapons_of
from hexboard.files.importers.source import Picture, Source
from hexboard.files.parties import Party, figure_fields, read_unplaced

_ABOVE_ZERO = ("base_move", "move", "ht", "hp")
_ELSEWHERE = re.compile(r"\b(air|flight|flying|water|swim\w*|space|tunnel\w*)\b", re.IGNORECASE)
_ON_ALL_FOURS = re.compile(r"horizontal|quadruped|extra legs|no legs|vermiform|ichthyoid|centaur", re.IGNORECASE)
# The hexes covered at Size Modifier 1, 2, 3 and so on. The last serves for any larger.
_UPRIGHT_HEXES = (1, 3, 7, 7, 19, 19, 37)
_LONG_HEXES = (3, 4, 7, 10, 19, 19, 37)


class Trait(Struct, frozen=True):
    name: str  # with its kind, as in "Enhanced Move (Air)"
    levels: Fraction


class Character:
    def __init__(self, source: Source, name: str) -> None:
        self._source, self.note = source, source.warn
        self.scores: dict[str, Fraction | int] = {}
        self._picture: Picture | None = None
        self._name = " ".join(name.split())
        if not self._name:
            self._name = source.path.stem.strip() or "Figure"
            self.note("The sheet has no name, so the file's is used")

    def take_portrait(self, encoded: str) -> None:
        try:
            data = base64.b64decode(encoded)
        except ValueError:
            self.note("The portrait is damaged, and is left out")
        else:
            self._picture = self._source.picture(data, "The portrait") if data else None

    def take_traits(self, traits: Sequence[Trait], size: int) -> None:
        """Those that bear on time and movement. Call it once Basic Speed is known."""

        def named(start: str) -> list[Trait]:
            return [trait for trait in traits if re.match(rf"\s*{start}\b", trait.name, re.IGNORECASE)]

        enhanced = named("enhanced move")
        if ground := [trait.levels for trait in enhanced if not _ELSEWHERE.search(trait.name)]:
            self.scores["enhanced_move"] = Fraction(math.floor(2 * max(ground)), 2)
        if len(ground) > 1:
            self.note("Of several Enhanced Moves on the ground, the highest is used")
        if others := [trait.name for trait in enhanced if _ELSEWHERE.search(trait.name)]:
            self.note(f"Only Enhanced Move on the ground counts, so not {', '.join(others)}")
        if altered := named("altered time rate"):
            self.scores["altered_time_rate"] = math.floor(max(trait.levels for trait in altered))
        if named("flight") and "air_move" not in self.scores:
            self.scores["air_move"] = max(1, math.floor(2 * self.scores.get("base_move", 5)))
            self.note(f"It has Flight, so its air Move is taken as twice Basic Speed: {self.scores['air_move']}")
        self._take_size(size, long=any(_ON_ALL_FOURS.match(trait.name) for trait in traits))

    def party(self, attacks: Sequence[Attack] = ()) -> Party:
        for key in _ABOVE_ZERO:
            if self.scores.get(key) == 0:
                self.scores[key] = 1
                self.note(f"{figure_fields()[key].label} 0 cannot be played, so it is 1")
        weapons, in_hand = weapons_of(attacks, int(self.scores.get("st", 10)), self.note)
        chosen = {"in_hand": in_hand, "block": best_block(attacks)}
        keys = {"name": self._name, **self.scores, "weapons": weapons}
        figure = read_unplaced(keys | {key: value for key, value in chosen.items() if value})
        return Party([replace(figure, picture=self._picture.name if self._picture else None)], self._source.pictures)

    def _take_size(self, size: int, *, long: bool) -> None:
        if size:
            self.scores["sm"] = size
        if size > 0:
            table = _LONG_HEXES if long else _UPRIGHT_HEXES
            hexes = self.scores["hexes"] = table[min(size, len(table)) - 1]
            build = "long-bodied" if long else "upright"
            self.note(f"SM +{size} and {build}, so it is taken to cover {hexes} {'hex' if hexes == 1 else 'hexes'}")


def loaded_move(basic_move: Fraction | int, encumbrance: int) -> int:
    """Each level takes off a fifth, but leaves a yard."""
    return max(math.floor(basic_move * Fraction(5 - encumbrance, 5)), min(1, math.ceil(basic_move)))


def encumbrance_level(level: Fraction | int) -> int:
    if level not in range(5):
        raise BadInput(f"{amount(level)} is not a level of encumbrance from 0 to 4")
    return int(level)
