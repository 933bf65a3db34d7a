"""The names of orders and counters. Saves and scenarios hold them, so they are permanent."""

from hexboard.model import counter
from hexboard.systems.kit.names import ATTACK

RUN, BANK = "run", "bank"
PUNCH, KICK, CHARGE = "punch", "kick", "charge"
PRECISE_STRIKE, POWER_STRIKE, TACTICAL_STRIKE = "precise_strike", "power_strike", "tactical_strike"
DODGE, BLOCK, PARRY = DEFENCES = ("dodge", "block", "parry")

STRIKES = (PUNCH, KICK, TACTICAL_STRIKE, ATTACK, PRECISE_STRIKE, CHARGE, POWER_STRIKE)
REACTIONS = (*DEFENCES, TACTICAL_STRIKE)

BANKED = counter("banked")
TIRING_MOVE = "tiring-move"  # each Walk, Run or charge, counted among its uses
