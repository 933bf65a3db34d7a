"""The options that both GURPS systems have. `advanced` turns on each of those that an encounter does not turn off."""

from msgspec import Struct

from hexboard.basics.caches import by_identity
from hexboard.basics.section import mapping
from hexboard.model import Encounter, RuleFile
from hexboard.systems.declared import Option
from hexboard.systems.rulefiles.tables import table_of

ADVANCED = Option("advanced", "Advanced combat", "Turns on all of the rules below")
KNOCKBACK = Option("knockback", "Knockback", "A hard blow drives its victim back, and may fell it")
CRITICAL_RESULTS = Option("critical_results", "Critical results", "A critical hit or miss is rolled on its table")
DROP_AT_KNOCKDOWN = Option("drop_at_knockdown", "Knockdown empties the hands", "The weapon lies where its owner fell")
IN_THE_WAY = Option("figures_in_the_way", "Figures in the way", "They spoil a shot, and a miss may hit them")
TARGET_SPEED = Option("target_speed", "The target's speed", "Its yards a second add to the range")
ON_THE_MOVE = Option("shooting_on_the_move", "Shooting on the move", "A shot made while moving takes the weapon's Bulk")
PARRY_THROWN = Option("parry_thrown", "Parry thrown weapons", "At a small penalty")
CLOSE_LIMITS = Option("close_combat_limits", "Limits of close combat", "No Block, and no Parry with a long weapon")
SIDES = Option("weapon_sides", "Weapon and shield sides", "From the side, only the hand on that side can defend")
BARE_HANDED = Option("bare_handed_parry", "Parrying bare-handed", "It is harder against a swung weapon")
DISTRACTION = Option("distraction", "Distraction", "A wound, a defence or a grapple may break concentration")

LOW_MANA = Option("low_mana", "Low mana", "Every spell is harder to cast")
ADVANCED_OPTIONS = (
    ADVANCED, KNOCKBACK, CRITICAL_RESULTS, DROP_AT_KNOCKDOWN, IN_THE_WAY, TARGET_SPEED, ON_THE_MOVE, PARRY_THROWN,
    CLOSE_LIMITS, SIDES, BARE_HANDED, DISTRACTION,
)  # fmt: skip


class CombatOptions(Struct, frozen=True):
    low_mana: bool
    advanced: bool
    knockback: bool
    critical_results: bool
    drop_at_knockdown: bool
    figures_in_the_way: bool
    target_speed: bool
    shooting_on_the_move: bool
    parry_thrown: bool
    close_combat_limits: bool
    weapon_sides: bool
    bare_handed_parry: bool
    distraction: bool


def is_on(encounter: Encounter, option: Option) -> bool:
    chosen, in_the_file = encounter.settings.options, _in_the_file(encounter.rules)
    if option.key in chosen:
        return bool(chosen[option.key])
    if option is not ADVANCED and in_the_file[option.key]:
        return True
    return bool(chosen.get(ADVANCED.key, in_the_file[ADVANCED.key]))


def is_low_mana(encounter: Encounter) -> bool:
    return bool(encounter.settings.options.get(LOW_MANA.key, _in_the_file(encounter.rules)[LOW_MANA.key]))


@by_identity(16)
def _in_the_file(rules: RuleFile) -> dict[str, object]:
    return dict(mapping(table_of(rules)["options"]))
