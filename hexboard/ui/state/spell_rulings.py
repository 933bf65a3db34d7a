"""What the GM has said about spells, kept for later encounters."""

import msgspec

from hexboard.model.figures import Row
from hexboard.ui.state.settings import Settings

_KEY = "spell-rulings"


def recalled(settings: Settings) -> dict[str, Row]:
    """By the spell's name in lower case. As with any setting, what is spoilt reads as nothing."""
    try:
        return msgspec.json.decode(settings.text(_KEY, "{}"), type=dict[str, Row])
    except msgspec.MsgspecError:
        return {}


def remember(settings: Settings, spell: str, said: Row) -> None:
    known = recalled(settings)
    known[spell.casefold()] = known.get(spell.casefold(), {}) | said
    settings.put(_KEY, msgspec.json.encode(known).decode())
