"""What every system with turns shares: rounds, turns, paying for moves, reactions and effects that expire.

Such a system is a `Book` of its own rules, with its `Footwork` and its `Panel`, run by a `TurnSystem`.
"""

from hexboard.systems.turns.book import Book
from hexboard.systems.turns.footwork import Footwork
from hexboard.systems.turns.panel import Panel
from hexboard.systems.turns.system import TurnSystem

__all__ = ["Book", "Footwork", "Panel", "TurnSystem"]
