"""Hexboard: a hex-map board for tabletop combat.

`__all__` is the whole public API. Everything else is internal and may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from hexboard.basics.errors import BadInput, HexboardError, NoRoute, Refusal

__all__ = [
    "Action", "BadInput", "Fight", "FigureState", "HexboardError", "LogLine", "NoRoute", "Odds", "Refusal",
    "Route", "RouteStep", "load",
]  # fmt: skip

if TYPE_CHECKING:
    from hexboard.api import Action, Fight, FigureState, LogLine, Odds, Route, RouteStep, load
else:
    # Loaded on first use, so that the command line can prepare for numpy and then import only what it needs.
    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'hexboard' has no attribute {name!r}")
        return getattr(import_module("hexboard.api"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
