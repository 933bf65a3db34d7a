"""What every system with turns shares: rounds, turns, paying for moves, reactions and effects that expire.

Such a system is a `Book` of its own rules, run by a `TurnSystem`.
"""

from hexboard.systems.turns.book import Book
from hexboard.systems.turns.system import TurnSystem

__all__ = ["Book", "TurnSystem"]
