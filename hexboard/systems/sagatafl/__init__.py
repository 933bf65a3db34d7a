"""Sagatafl: points rolled each round, a count that runs down, and a Bank."""

from hexboard.systems.sagatafl.ruleset import Sagatafl

__all__ = ["Sagatafl"]
