"""The public facade, and the reports that the commands print. Its types are its own: the model stays private."""

from hexboard.api.fight import Fight, load
from hexboard.api.records import Action, FigureState, LogLine, Odds, Route, RouteStep

__all__ = ["Action", "Fight", "FigureState", "LogLine", "Odds", "Route", "RouteStep", "load"]
