"""Orders that every rule system takes, besides those in `model.orders`. Saves and scenarios hold these names."""

from hexboard.model import orders

ATTACK, ENGAGE, OTHER = "attack", orders.ENGAGE, "other"
KNOCK_OUT, RECOVER = "knock_out", "recover"
INJURE, HEAL = "injure", "heal"
CAST, MAINTAIN, CANCEL_SPELL = "cast", "maintain", "cancel_spell"
MAGIC_ORDERS = (CAST, MAINTAIN, CANCEL_SPELL)
