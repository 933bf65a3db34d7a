"""Effects under GURPS turns."""

from hexboard.systems.effects.consequences import Hooks
from hexboard.systems.gurps.combat.effects import GurpsBody, vocabulary
from hexboard.systems.gurps.turns.names import DO_NOTHING
from hexboard.systems.turns import Ruleset
from hexboard.systems.turns.effects import FREE, TurnPace, kinds_of
from hexboard.systems.turns.referee import TurnReferee


def gurps_hooks(ruleset: Ruleset) -> Hooks:
    words = vocabulary(kinds_of(ruleset), free=(*FREE, *ruleset.gm_words, DO_NOTHING))
    return Hooks(words, GurpsBody(), TurnPace(TurnReferee(ruleset)))
