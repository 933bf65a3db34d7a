"""Ten Points a Turn: spend ten points on any actions, in any order."""

from hexboard.systems.ten_ap.ruleset import TenPoints

__all__ = ["TenPoints"]
