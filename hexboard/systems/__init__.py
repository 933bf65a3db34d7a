"""The rule systems, behind one protocol. Rule files hold their numbers; the packages here hold mechanisms."""

from hexboard.systems.actions import Action, Param
from hexboard.systems.attacks import Area, Chance, Odds, Variant, Variants
from hexboard.systems.declared import (
    Armament,
    Choice,
    Declaration,
    Field,
    Offer,
    Option,
    Preview,
    Role,
    Shelf,
    Steer,
    Summary,
    Threat,
    Tie,
)
from hexboard.systems.inspector import AttackLine, Details, GroundItem
from hexboard.systems.odds import odds_of
from hexboard.systems.protocol import RuleSystem
from hexboard.systems.registry import DEFAULT_RULES, SYSTEMS, declaration_of, load_rules, system_of

__all__ = [
    "DEFAULT_RULES", "SYSTEMS", "Action", "Area", "Armament", "AttackLine", "Chance", "Choice", "Declaration",
    "Details", "Field", "GroundItem", "Odds", "Offer", "Option", "Param", "Preview", "Role", "RuleSystem", "Shelf",
    "Steer", "Summary", "Threat", "Tie", "Variant", "Variants", "declaration_of", "load_rules", "odds_of", "system_of",
]  # fmt: skip
