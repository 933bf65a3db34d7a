"""The shots left in ranged weapons."""

from hexboard.model import Draft, Figure
from hexboard.systems.gurps.weapons import Arms


def shots_left(figure: Figure, arms: Arms) -> int:
    return int(figure.counters.get(f"shots:{arms.name}", arms.loaded))


def readies_needed(figure: Figure, arms: Arms) -> int:
    """The Ready actions that must come before it can shoot."""
    if not arms.range or shots_left(figure, arms):
        return 0
    return max(1, arms.reload - int(figure.counters.get(f"reloading:{arms.name}", 0)))


def use_shot(draft: Draft, figure: Figure, arms: Arms) -> None:
    draft.count(figure.id, f"shots:{arms.name}", shots_left(figure, arms) - 1)


def reload(draft: Draft, figure: Figure, arms: Arms) -> bool:
    """Count one Ready action towards a reload, and say whether that completes it."""
    done = figure.counters.get(f"reloading:{arms.name}", 0) + 1
    full = done >= arms.reload
    draft.count(figure.id, f"reloading:{arms.name}", 0 if full else done)
    if full:
        draft.count(figure.id, f"shots:{arms.name}", arms.shots)
    return full
