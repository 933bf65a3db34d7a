"""Keys of figures and weapons that several systems with turns read."""

from msgspec.structs import replace

from hexboard.basics.errors import BadInput, shown
from hexboard.systems.declared import Field
from hexboard.systems.gurps.combat.sheet import FIGURE_FIELDS
from hexboard.systems.gurps.combat.weapons import WEAPON_FIELDS


def shared_field(key: str, default: str, hint: str = "") -> Field:
    """A key that several systems read must be read alike, so that one scenario runs under all of them."""
    field = next(field for field in (*FIGURE_FIELDS, *WEAPON_FIELDS) if field.key == key)
    return replace(field, default=default, hint=hint)


def yes_or_no(value: object) -> int:
    word = str(value).strip().lower()
    if word not in ("true", "yes", "1", "false", "no", "0"):
        raise BadInput(f"expected yes or no, not {shown(value)}")
    return int(word in ("true", "yes", "1"))


OFF_HAND = Field("off_hand", "Off hand", yes_or_no, "no", "Yes if it is held in the other hand")
