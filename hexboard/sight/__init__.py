"""Who can see whom."""

from hexboard.sight.lines import in_sight

__all__ = ["in_sight"]
