"""Actions that a rule file defines, and items that are used up. They are added to each system from outside."""

from hexboard.systems.data_actions.system import with_data_actions

__all__ = ["with_data_actions"]
