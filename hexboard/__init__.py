"""Hexboard: a hex-map board for tabletop combat.

`__all__` is the whole public API. Everything else is internal and may change.
"""

from hexboard.api import Action, Fight, FigureState, Route, RouteStep, load
from hexboard.basics.errors import BadInput, HexboardError, NoRoute, Refusal

__all__ = [
    "Action", "BadInput", "Fight", "FigureState", "HexboardError", "NoRoute", "Refusal", "Route", "RouteStep",
    "load",
]  # fmt: skip
