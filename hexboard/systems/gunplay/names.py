"""The names of orders, counters and marks. Saves and scenarios hold them, so they are permanent."""

SHOOT, PISTOL_WHIP, SWING, SPECIAL_SWING = ATTACKS = ("shoot", "pistol_whip", "swing", "special_swing")
DASH, ASSIST, AID, BRACE, RELOAD = "dash", "assist", "aid", "brace", "reload"
HIDE, DISENGAGE, SWITCH, GRAPPLE, SHOVE = "hide", "disengage", "switch", "grapple", "shove"
OPPORTUNITY_SWING, OPPORTUNITY_SHOOT, DODGE, SWOOP = "opportunity_swing", "opportunity_shoot", "dodge", "swoop"

RESERVES, EXHAUSTION = "reserves", "exhaustion"  # counters
OPENING_GIVEN = "opening-given"  # a mark; ref: the foe; value: by which move of the turn
REACTION = "reaction"  # counted among its uses

# Effects. Where one has a size, that is its value.
ASSISTED, BRACED, DISENGAGED, GRAPPLED = "assisted", "braced", "disengaged", "grappled"
DAZED, SHOCKED, ARM_HIT, LEG_HIT = "dazed", "shocked", "arm-hit", "leg-hit"

MOVED_AWAY, MUST_SAVE = "moved-away", "must-save"  # kinds of trigger
SAVING_ROLL, CONTEST = "saving-roll", "contest"  # kinds of question
