"""Whom a figure goes for, and whether they are still there."""

from hexboard.model import Draft, Encounter, Figure, FigureId, Order
from hexboard.sight import makes_out
from hexboard.systems.kit.crowds import yards_between

_FOES_TRIED = 4  # when the nearest are surrounded


def present(draft: Draft, *figures: FigureId) -> bool:
    """The GM may remove a figure while a roll that concerns it is open."""
    return all(key in draft.encounter.figures for key in figures)


def nearest_foes(encounter: Encounter, figure: Figure) -> list[Figure]:
    foes = (other for other in encounter.fighters() if other.is_foe_of(figure))
    standing = (foe for foe in foes if not foe.down and not foe.hidden)
    if encounter.board.lighting.has_darkness:
        standing = (foe for foe in standing if yards_between(figure, foe) <= 1 or makes_out(encounter, figure, foe))
    return sorted(standing, key=lambda foe: (yards_between(figure, foe), foe.at, foe.name))


def chooses_for_itself(encounter: Encounter, figure: Figure, order: Order) -> bool:
    return order.repeat and not encounter.has_player(figure)


def targets_of(encounter: Encounter, figure: Figure, order: Order) -> list[Figure]:
    """For one that is told to close and attack, in the order to be tried."""
    target = encounter.figure(order.target)
    chosen = [target] if target and not target.down else []
    if order.target is None or chooses_for_itself(encounter, figure, order):
        chosen += [foe for foe in nearest_foes(encounter, figure)[:_FOES_TRIED] if foe.id != order.target]
    return chosen
