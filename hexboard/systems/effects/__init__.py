"""Effects: one mechanism, for every rule system, by which spells, items, actions and the GM change a figure."""

from hexboard.systems.effects.library import effect_named, effect_names, effects_of
from hexboard.systems.effects.marks import Affected, effects_on
from hexboard.systems.effects.rule import EffectRule, Until
from hexboard.systems.effects.tasks import put_on, put_on_area, take_off
from hexboard.systems.effects.word import EFFECT, EffectWord

__all__ = [
    "EFFECT", "Affected", "EffectRule", "EffectWord", "Until", "effect_named", "effect_names", "effects_of",
    "effects_on", "put_on", "put_on_area", "take_off",
]  # fmt: skip
