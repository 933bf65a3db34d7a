"""The keys for a figure's size and flight, which every rule system shares."""

from fractions import Fraction

from hexboard.basics.errors import BadInput, shown
from hexboard.basics.section import between, positive, text
from hexboard.model import Sheet
from hexboard.model.bodies import MOST_HEXES, body_of
from hexboard.systems.declared import Field

_FASTEST_FLIGHT = 1000


def check_body(sheet: Sheet) -> Sheet:
    count = sheet.scores.get("hexes", len(sheet.body))
    if count != len(sheet.body):
        raise BadInput(f"it covers {len(sheet.body)} hexes, not {count}: leave hexes out, or make them agree", "shape")
    return sheet


def _shape(value: object) -> str:
    body_of(1, text(value))
    return text(value).strip()


def _air_move(value: object) -> Fraction:
    if (speed := positive(value)) > _FASTEST_FLIGHT:
        raise BadInput(f"{shown(value)} is past the limit of {_FASTEST_FLIGHT:,}")
    return speed


_SHAPES = "line, or walks from the head such as 2B, BL, BR. B is back, F front, L left and R right"

BODY_FIELDS = (
    Field("sm", "SM", between(-30, 30), "0", "Size Modifier: larger figures are easier to hit"),
    Field("hexes", "Hexes", between(1, MOST_HEXES), "1", "How many it covers: 3 for a horse, 7 for a giant"),
    Field("shape", "Shape", _shape, "standard", _SHAPES),
    Field("air_move", "Air Move", _air_move, "2 × Base Move", "Its Move while flying"),
)
