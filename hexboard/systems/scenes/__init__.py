"""What any rule system does outside a fight, and about those who are not in it."""

from hexboard.systems.scenes.referee import with_scenes

__all__ = ["with_scenes"]
