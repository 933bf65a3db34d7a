"""GURPS Action Points: everyone acts at once, paying for each action at their own Action Rate."""

from hexboard.systems.gurps.action_points.system import GURPS_ACTION_POINTS

__all__ = ["GURPS_ACTION_POINTS"]
