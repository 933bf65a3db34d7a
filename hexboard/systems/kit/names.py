"""Orders that every rule system takes, besides those in `model.orders`. Saves and scenarios hold these names."""

ATTACK, ENGAGE, OTHER = "attack", "engage", "other"
KNOCK_OUT, RECOVER = "knock_out", "recover"
INJURE, HEAL = "injure", "heal"
