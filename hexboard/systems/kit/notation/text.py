"""Notation as books print it, made plain enough to match."""

import re
import unicodedata

from hexboard.basics.errors import BadInput, shown

_LONGEST = 200
_PLAIN = str.maketrans({**dict.fromkeys("‐‑‒–—−", "-"), "×": "x", "⁄": "/", "\u200b": "", "\u00ad": ""})
_BEFORE_A_GLYPH = re.compile(r"(?<=\d)(?=[¼½¾])")


def plain(written: str) -> str:
    """In lower case, with one kind of dash, of times sign and of space."""
    if len(written) > _LONGEST:
        raise BadInput(f"{shown(written)} is too long")
    if not written.isascii():
        written = unicodedata.normalize("NFKC", _BEFORE_A_GLYPH.sub(" ", written)).translate(_PLAIN)
    return " ".join(written.lower().split())


def packed(written: str) -> str:
    """Plain, and with no spaces."""
    return plain(written).replace(" ", "")
