"""Doors as orders, under any rules. To its system each is the GM's own action, with the price of a door."""

from hexboard.systems.doors.orders import deeds_for, door_order
from hexboard.systems.doors.routes import legs, walker_through_doors
from hexboard.systems.doors.system import with_doors

__all__ = ["deeds_for", "door_order", "legs", "walker_through_doors", "with_doors"]
