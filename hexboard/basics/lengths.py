"""Lengths on the ground, as people type them."""

import re
from fractions import Fraction

from hexboard.basics.errors import BadInput, shown
from hexboard.basics.section import positive

FOOT = Fraction(1, 3)
_UNITS = {
    **dict.fromkeys(("", "'", "′", "’", "ft", "foot", "feet"), FOOT),
    **dict.fromkeys(("y", "yd", "yds", "yard", "yards", "hex", "hexes"), Fraction(1)),
    **dict.fromkeys(("m", "metre", "metres", "meter", "meters"), Fraction(1250, 1143)),
}


def yards(written: object) -> Fraction:
    """From such as "5 ft", "2yd" or "1.5 m". A bare number is in feet, as maps with squares are."""
    match = re.fullmatch(r"([-+\d./ ]{1,60})(\D{0,10}?)\.?", str(written).strip().lower())
    if not match or match[2] not in _UNITS:
        raise BadInput(f"{shown(written)} is not a length such as 5 ft, 2 yd or 1.5 m")
    return positive(match[1].strip()) * _UNITS[match[2]]
