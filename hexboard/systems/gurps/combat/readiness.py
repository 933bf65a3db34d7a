"""Getting ready: weapons and their shots, aim, and position. Each action gives the words for the log."""

from hexboard.model import Draft, Figure, Mark, Order
from hexboard.model.figure_events import Changed
from hexboard.systems.gurps.combat import wounds
from hexboard.systems.gurps.combat.sheet import arms_of
from hexboard.systems.gurps.combat.weapons import Arms


def shots_left(figure: Figure, arms: Arms) -> int:
    return int(figure.counters.get(f"shots:{arms.name}", arms.loaded))


def readies_needed(figure: Figure, arms: Arms) -> int:
    """The Ready actions that must come before it can shoot."""
    if not arms.range or shots_left(figure, arms):
        return 0
    return max(1, arms.reload - int(figure.counters.get(f"reloading:{arms.name}", 0)))


def use_shot(draft: Draft, figure: Figure, arms: Arms) -> None:
    draft.count(figure.id, f"shots:{arms.name}", shots_left(figure, arms) - 1)


def _reload(draft: Draft, figure: Figure, arms: Arms) -> bool:
    """Count one Ready action towards a reload, and say whether that completes it."""
    done = figure.counters.get(f"reloading:{arms.name}", 0) + 1
    full = done >= arms.reload
    draft.count(figure.id, f"reloading:{arms.name}", 0 if full else done)
    if full:
        draft.count(figure.id, f"shots:{arms.name}", arms.shots)
    return full


def ready(draft: Draft, figure: Figure, order: Order) -> str:
    if order.label and not order.weapon:
        return f"readies {order.label}"
    arms = arms_of(figure, order.weapon)
    if arms is not arms_of(figure):
        draft.emit(Changed(figure.id, in_hand=arms.name))
        draft.unmark(figure.id, wounds.AIM)
        if order.target is None:
            return f"readies the {arms.name}"
    if arms.range and shots_left(figure, arms) < arms.shots:
        return f"{'loads' if _reload(draft, figure, arms) else 'is reloading'} the {arms.name}"
    return f"readies the {arms.name}" if figure.sheet.weapons else "is ready"


def aim(draft: Draft, figure: Figure, order: Order) -> str:
    so_far = figure.mark(wounds.AIM)
    count = so_far.value + 1 if so_far and so_far.other == order.target else 1
    draft.mark(figure.id, Mark(wounds.AIM, value=count, other=order.target))
    target = draft.encounter.figure(order.target)
    return "aims" + (f" at {target.name}" if target else "") + (f" ({count} in a row)" if count > 1 else "")


def aim_bonus(figure: Figure, target: Figure, arms: Arms, further_aims: int) -> int:
    aimed = figure.mark(wounds.AIM)
    return arms.accuracy + min(aimed.value - 1, further_aims) if aimed and aimed.other in (None, target.id) else 0


def weapon_line(figure: Figure) -> str:
    arms = arms_of(figure)
    return f"{arms} · {shots_left(figure, arms)}/{arms.shots}" if arms.range else str(arms)


def change_position(draft: Draft, figure: Figure, order: Order) -> str:
    assert order.posture is not None
    draft.emit(Changed(figure.id, posture=order.posture))
    return f"is now {order.posture}"
