"""The names of orders, steps and marks. Saves and scenarios hold them, so they are permanent."""

from hexboard.model import orders
from hexboard.systems.gurps.scores import BLOCK, DODGE, PARRY

MOVE, CANCEL, AMEND, SURPRISE = orders.MOVE, orders.CANCEL, orders.AMEND, orders.SURPRISE
ENGAGE, WAIT, OTHER, RETREAT = "engage", "wait", "other", "retreat"
READY, TAKE, HOLD_OUT, AIM = "ready", "take", "hold_out", "aim"
ATTACK, ALL_OUT, FEINT = "attack", "all_out_attack", "feint"
CONCENTRATE, POSTURE = "concentrate", "posture"
STOP, ABORT = "stop", orders.ABORT
HOLD, NOTICE = "hold", "notice"
STUN, RECOVER, KNOCK_OUT = "stun", "recover", "knock_out"

ATTACKS = (ATTACK, ALL_OUT)
DEFENCES = (PARRY, BLOCK, DODGE, RETREAT)
MOVING = (MOVE, ENGAGE)
OVERHEADS = (STOP, ABORT)  # the price of breaking off; they cannot themselves be broken off
HOSTS = (ATTACK, ALL_OUT, FEINT, READY, CONCENTRATE)  # a change of position is cheap beside these
AT_ONCE = (ABORT, CANCEL, AMEND, HOLD, NOTICE, STUN, SURPRISE, RECOVER, KNOCK_OUT)  # never queued
BUILT_IN = (MOVE, ENGAGE, WAIT, OTHER, RETREAT, STOP, *AT_ONCE)  # those with no row in the rule file

SHIFTING = "shifting"  # a Dodge's step when it pays for its own half hex
DAMAGE = "damage"  # the all-out attack's other variant is "skill"

# Marks. Those about one attack have its plan's id as their ref.
INCOMING = "incoming"  # on the target; value: it saw the attack begin
GUARD = "guard"  # with a number after it, a paid defence; word: its step; value: the GM's modifier
APPROACH = "approach"  # at: where the attacker's latest move began
COMMITTED = "committed"  # ref: a plan that made a change of position cheap; value: that change's plan
HOLDING_OUT = "holding-out"  # word: the weapon
DOUBTFUL = "doubtful"  # the GM has changed something that bars a later part of its route
RESUMING = "resuming"  # a standing order to attack, kept through a stun
