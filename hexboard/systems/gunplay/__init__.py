"""Gunplay: d20, with a cap of action points that a figure can push past at a price."""

from hexboard.systems.gunplay.ruleset import Gunplay

__all__ = ["Gunplay"]
