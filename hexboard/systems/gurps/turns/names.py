"""The names of orders and their variants. Saves and scenarios hold them, so they are permanent."""

from hexboard.model.orders import MOVE
from hexboard.systems.gurps.combat.names import BLOCK, BODY_ATTACKS, DODGE, PARRY, SLAM
from hexboard.systems.kit import names

STEP, DO_NOTHING, POSTURE, AIM, EVALUATE, READY = "step", "do_nothing", "posture", "aim", "evaluate", "ready"
ATTACK, FEINT, ALL_OUT, MOVE_AND_ATTACK = names.ATTACK, "feint", "all_out_attack", "move_and_attack"
ALL_OUT_DEFENSE, CONCENTRATE, WAIT = "all_out_defense", "concentrate", "wait"
EFFECT, TRIGGER, STUN, INITIATIVE = "effect", "trigger", "stun", "initiative"  # the GM's word

BLOWS = (ATTACK, ALL_OUT, MOVE_AND_ATTACK, FEINT, *BODY_ATTACKS)
DEFENCES = (PARRY, BLOCK, DODGE)
WITHOUT_A_STEP = (MOVE, DO_NOTHING, POSTURE, ALL_OUT, MOVE_AND_ATTACK, SLAM)

# Variants
DOUBLE = "double"  # of All-Out Defense
LASTS = {"this_turn": "this turn", "next_turn": "its next turn"}  # of an effect, as the log tells them

RETREAT, MANOEUVRE = "retreat", "manoeuvre"  # counted among its uses
