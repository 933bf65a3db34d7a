"""Routes and reach for any table of moves. Nothing here knows a rule system."""

from hexboard.pathing.moves import Move, Price, Tariff
from hexboard.pathing.planner import Goal, Planner, cheapest_route, route_cost
from hexboard.pathing.walker import Crowd, Walker

__all__ = ["Crowd", "Goal", "Move", "Planner", "Price", "Tariff", "Walker", "cheapest_route", "route_cost"]
