"""The exact chance of each effect that an action may have."""

from msgspec.structs import replace

from hexboard.basics.exact import ZERO
from hexboard.model import Encounter, Order
from hexboard.systems.attacks import Odds
from hexboard.systems.data_actions.orders import rule_in
from hexboard.systems.protocol import RuleSystem


def odds_of_a_blow(system: RuleSystem, encounter: Encounter, order: Order, usual: Odds) -> Odds:
    if rule_in(encounter, order).wounds:
        return usual
    return replace(usual, wounds=ZERO, mean_injury=ZERO, aim="Hits", succeeds=usual.lands)


def odds_of_its_own(system: RuleSystem, encounter: Encounter, order: Order) -> Odds:
    return system.attacks.odds(encounter, order)
