"""The names of orders and counters. Saves and scenarios hold them, so they are permanent."""

from hexboard.model import counter

SHOOT, PISTOL_WHIP, SWING, SPECIAL_SWING = ATTACKS = ("shoot", "pistol_whip", "swing", "special_swing")
DASH, ASSIST, AID, BRACE, RELOAD = "dash", "assist", "aid", "brace", "reload"
HIDE, DISENGAGE, SWITCH, GRAPPLE, SHOVE = "hide", "disengage", "switch", "grapple", "shove"
OPPORTUNITY_SWING, OPPORTUNITY_SHOOT, DODGE, SWOOP = "opportunity_swing", "opportunity_shoot", "dodge", "swoop"

RESERVES, EXHAUSTION = counter("reserves"), counter("exhaustion")
REACTION = "reaction"  # counted among its uses
