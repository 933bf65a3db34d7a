"""The rolls that an action's row asks for, as both the dice and the odds get them."""

from msgspec.structs import replace

from hexboard.model import Encounter, Figure, Order, Roll
from hexboard.systems.effects.rolls import roll_for
from hexboard.systems.kit.action_rules import ActionRule, own_to_hit
from hexboard.systems.kit.rolls import modifiers
from hexboard.systems.protocol import RuleSystem


def own_roll(system: RuleSystem, encounter: Encounter, order: Order, rule: ActionRule) -> Roll | None:
    """None if the user lacks the score."""
    return _users(system, encounter, order, rule.roll, comes_first=True)


def challenge(system: RuleSystem, encounter: Encounter, order: Order, rule: ActionRule) -> Roll | None:
    """The user's side of the contest."""
    return _users(system, encounter, order, rule.contest[0], comes_first=not rule.roll)


def resisted_by(rule: ActionRule) -> str:
    return rule.contest[-1] if rule.contest else rule.resist


def resistance(system: RuleSystem, encounter: Encounter, victim: Figure, rule: ActionRule) -> Roll | None:
    """None if there is no such roll, or the victim lacks its score."""
    return roll_for(system.inspector, encounter, victim, resisted_by(rule)) if resisted_by(rule) else None


def _users(system: RuleSystem, encounter: Encounter, order: Order, written: str, *, comes_first: bool) -> Roll | None:
    """The action's `to_hit` and the GM's modifier go to its first roll, which for a blow is the attack."""
    roll = roll_for(system.inspector, encounter, encounter.figures[order.figure], written)
    if roll is None or not comes_first or system.attacks.is_a_blow(encounter, order.do):
        return roll
    added = modifiers(own_to_hit(encounter, order), (order.note or "GM", order.modifier))
    return replace(roll, modifiers=(*roll.modifiers, *added))
