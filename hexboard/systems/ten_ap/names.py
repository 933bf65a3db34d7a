"""The names of orders, counters and marks. Saves and scenarios hold them, so they are permanent."""

DISENGAGE, RUN, CHARGE, FREE_STRIKE = "disengage", "run", "charge", "free_strike"
MAGIC, DISTRACT, STANCE, SHAKE, SPECIAL = "magic", "distract", "stance", "shake", "special"
KNOCK_DOWN, FALL = "knock_down", "fall"  # the GM's word

# Variants
NO_STANCE = "none"
DISTRACTIONS = {"atk": "attack", "dmg": "damage", "def": "defence"}  # as the log tells them

HEXES_CHARGED = "hexes-charged"  # a counter
IN_STANCE = "stance"  # a mark; word: which; value: 1 once it has attacked in it
DISTRACTED = "distracted:"  # with a variant after it, an effect; value: the penalty
MELEE_ATTACK = "melee-attack"  # counted among its uses
