"""Dice, their exact odds, and rolls that a seed and a counter decide."""

from hexboard.dice.dice import Dice

__all__ = ["Dice"]
