"""What every system with turns shares: rounds, turns, paying for moves, reactions and effects that expire.

Such a system is a `Ruleset` of its own rules, with its `Footwork` and its `Display`, run by a `TurnSystem`.
"""

from hexboard.systems.turns.display import Display
from hexboard.systems.turns.footwork import Footwork
from hexboard.systems.turns.ruleset import Ruleset
from hexboard.systems.turns.system import TurnSystem

__all__ = ["Display", "Footwork", "Ruleset", "TurnSystem"]
