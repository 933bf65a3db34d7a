"""Blocking spells. Each timing takes one as a Dodge that names a spell."""

from hexboard.basics.errors import BadInput
from hexboard.model import Encounter, Figure, Order
from hexboard.systems.gurps.combat.conditions import is_stunned
from hexboard.systems.gurps.combat.defences import Delivery, Guard
from hexboard.systems.gurps.combat.names import DODGE
from hexboard.systems.gurps.combat.params import DefenceParams
from hexboard.systems.gurps.magic.params import CastParams
from hexboard.systems.gurps.magic.spells import Kind, spell_of, spells_of
from hexboard.systems.gurps.magic.terms import skill_roll, terms_of


def open_to(defender: Figure, delivery: Delivery) -> list[str]:
    """The names of those that it could cast against this blow, the likeliest first."""
    known = [spell for spell in spells_of(defender).values() if spell.kind is Kind.BLOCKING and not spell.unplain]
    if not known or delivery.area or is_stunned(defender):
        return []
    return [spell.name for spell in sorted(known, key=lambda spell: -spell.skill)]


def guard(encounter: Encounter, defender: Figure, how: DefenceParams, delivery: Delivery) -> Guard | None:
    """None unless the defence is a spell that it can cast."""
    if not how.spell or how.spell not in open_to(defender, delivery):
        return None
    terms = terms_of(encounter, Order(defender.id, DODGE, params=CastParams(how.spell)))
    return Guard(DODGE, skill_roll(encounter, defender, terms.spell), spell=how.spell, energy=terms.cost)


def check(encounter: Encounter, figure: Figure, order: Order) -> None:
    """For a defence that may name a spell. Raises BadInput."""
    how = order.of(DefenceParams)
    if not how.spell:
        return
    if order.do != DODGE or spell_of(figure, how.spell).kind is not Kind.BLOCKING:
        raise BadInput("only a blocking spell can be a defence, and it stands in for a Dodge")
    if how.acrobatic or how.drop or how.feverish or how.retreat:
        raise BadInput("a blocking spell takes none of a defence's options")
    terms_of(encounter, Order(figure.id, DODGE, params=CastParams(how.spell)))
