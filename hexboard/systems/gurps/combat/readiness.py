"""Getting ready: weapons and their shots, aim, and position. Each action gives the words for the log."""

from hexboard.model import Draft, Figure, Order
from hexboard.model.figure_events import Changed
from hexboard.systems.gurps.combat.marks import Aim, Reloading
from hexboard.systems.gurps.combat.params import PostureParams, WeaponParams, arms_in
from hexboard.systems.gurps.combat.sheet import arms_of
from hexboard.systems.gurps.combat.weapons import Arms
from hexboard.systems.gurps.combat.wounds import why_not_adopt
from hexboard.systems.kit.ammunition import Shots, shots_in


def shots_left(figure: Figure, arms: Arms) -> int:
    return shots_in(figure, arms.name, arms.loaded)


def readies_needed(figure: Figure, arms: Arms) -> int:
    """The Ready actions that must come before it can shoot."""
    if not arms.range or shots_left(figure, arms):
        return 0
    return max(1, arms.reload - _readies_done(figure, arms))


def _readies_done(figure: Figure, arms: Arms) -> int:
    reloading = figure.mark(Reloading, arms.name)
    return reloading.readies if reloading else 0


def use_shot(draft: Draft, figure: Figure, arms: Arms) -> None:
    draft.mark(figure.id, Shots(arms.name, shots_left(figure, arms) - 1))


def _reload(draft: Draft, figure: Figure, arms: Arms) -> bool:
    """Count one Ready action towards a reload, and say whether that completes it."""
    done = _readies_done(figure, arms) + 1
    if done < arms.reload:
        draft.mark(figure.id, Reloading(arms.name, done))
        return False
    draft.unmark(figure.id, Reloading, arms.name)
    draft.mark(figure.id, Shots(arms.name, arms.shots))
    return True


def ready(draft: Draft, figure: Figure, order: Order) -> str:
    if order.label and not order.of(WeaponParams).weapon:
        return f"readies {order.label}"
    arms = arms_in(figure, order)
    if arms.name != arms_of(figure).name:
        draft.emit(Changed(figure.id, in_hand=arms.name))
        draft.unmark(figure.id, Aim)
        if order.target is None:
            return f"readies the {arms.name}"
    if arms.range and shots_left(figure, arms) < arms.shots:
        return f"{'loads' if _reload(draft, figure, arms) else 'is reloading'} the {arms.name}"
    return f"readies the {arms.name}" if figure.sheet.weapons else "is ready"


def aim(draft: Draft, figure: Figure, order: Order) -> str:
    so_far = figure.mark(Aim)
    count = so_far.times + 1 if so_far and so_far.other == order.target else 1
    draft.mark(figure.id, Aim(count, other=order.target))
    target = draft.encounter.figure(order.target)
    return "aims" + (f" at {target.name}" if target else "") + (f" ({count} in a row)" if count > 1 else "")


def aim_bonus(figure: Figure, target: Figure, arms: Arms, further_aims: int) -> int:
    aimed = figure.mark(Aim)
    return arms.accuracy + min(aimed.times - 1, further_aims) if aimed and aimed.other in (None, target.id) else 0


def weapon_line(figure: Figure) -> str:
    arms = arms_of(figure)
    return f"{arms} · {shots_left(figure, arms)}/{arms.shots}" if arms.range else str(arms)


def change_position(draft: Draft, figure: Figure, order: Order) -> str:
    posture = order.of(PostureParams).posture
    assert posture is not None
    if why := why_not_adopt(figure, posture):
        return f"stays {figure.posture}: {why}"
    draft.emit(Changed(figure.id, posture=posture))
    return f"is now {posture}"
