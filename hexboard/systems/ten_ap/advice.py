"""What promises more than a plain attack."""

from collections.abc import Iterator

from hexboard.model import Encounter, Figure, Order
from hexboard.systems.declared import Advice
from hexboard.systems.kit.crowds import yards_between
from hexboard.systems.ten_ap.names import CHARGE
from hexboard.systems.ten_ap.rules import rules_of
from hexboard.systems.turns import Ruleset, state


def advice(ruleset: Ruleset, encounter: Encounter, figure: Figure, foe: Figure) -> Iterator[Advice]:
    """A charge, where it is long enough for its boost."""
    moves, reach = rules_of(encounter).movement, ruleset.reach(figure)
    charge, hexes = Order(figure.id, CHARGE, target=foe.id), yards_between(figure, foe) - max((1, *reach))
    affordable = ruleset.cost(encounter, figure, charge) <= state.points(figure)
    if reach and affordable and moves.boost_after <= hexes <= moves.charge_hexes:
        yield Advice(charge, f"charges {foe.name}, to strike this turn and harder")
