"""The names of orders and counters. Saves and scenarios hold them, so they are permanent."""

from hexboard.model import counter

DISENGAGE, RUN, CHARGE, FREE_STRIKE = "disengage", "run", "charge", "free_strike"
MAGIC, DISTRACT, STANCE, SHAKE, SPECIAL = "magic", "distract", "stance", "shake", "special"
KNOCK_DOWN, FALL = "knock_down", "fall"  # the GM's word

# Variants
NO_STANCE = "none"
DISTRACTIONS = {"atk": "attack", "dmg": "damage", "def": "defence"}  # as the log tells them

HEXES_CHARGED = counter("hexes-charged")
MELEE_ATTACK = "melee-attack"  # counted among its uses
