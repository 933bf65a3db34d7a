"""What every system with turns shares: rounds, turns, paying for moves, reactions and effects that expire.

Such a system is a `Ruleset`, with its `Footwork` and its `Display`. `turn_system` makes a `RuleSystem` of it.
"""

from hexboard.systems.turns.display import Display
from hexboard.systems.turns.footwork import Footwork
from hexboard.systems.turns.ruleset import Ruleset
from hexboard.systems.turns.system import turn_system

__all__ = ["Display", "Footwork", "Ruleset", "turn_system"]
