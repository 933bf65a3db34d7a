"""The list of rule systems. This is the only module that names them."""

from collections.abc import Callable
from pathlib import Path

from hexboard.basics.caches import by_identity
from hexboard.model import Encounter, RuleFile
from hexboard.systems.data_actions import with_data_actions
from hexboard.systems.declared import Declaration
from hexboard.systems.doors import with_doors
from hexboard.systems.effects.consequences import Hooks
from hexboard.systems.effects.wrapping import with_effects
from hexboard.systems.gunplay import Gunplay
from hexboard.systems.gunplay.respite import GunplayRespite
from hexboard.systems.gurps.action_points import GURPS_ACTION_POINTS
from hexboard.systems.gurps.action_points.effects import CLOCK_HOOKS
from hexboard.systems.gurps.respite import GurpsRespite
from hexboard.systems.gurps.turns import GurpsTurns
from hexboard.systems.gurps.turns.effects import gurps_hooks
from hexboard.systems.protocol import RuleSystem
from hexboard.systems.respite import Respite
from hexboard.systems.rulefiles.reader import read_rule_file
from hexboard.systems.rulefiles.tables import find_rule_file
from hexboard.systems.sagatafl import Sagatafl
from hexboard.systems.scenes import with_scenes
from hexboard.systems.ten_ap import TenPoints
from hexboard.systems.turns import Ruleset, turn_system
from hexboard.systems.turns.effects import plain_hooks


def _in_full(system: RuleSystem, hooks: Hooks, force: str, respite: Respite) -> RuleSystem:
    system = with_doors(with_data_actions(system, hooks.vocabulary.rolls), force)
    return with_scenes(with_effects(system, hooks), hooks, respite)


def _with_turns(
    ruleset: Ruleset, force: str, respite: Respite, hooks: Callable[[Ruleset], Hooks] = plain_hooks
) -> RuleSystem:
    return _in_full(turn_system(ruleset), hooks(ruleset), force, respite)


SYSTEMS: dict[str, RuleSystem] = {
    "gurps-ap": _in_full(GURPS_ACTION_POINTS, CLOCK_HOOKS, "Forced Entry or ST", GurpsRespite()),
    "gurps-turns": _with_turns(GurpsTurns(), "Forced Entry or ST", GurpsRespite(), gurps_hooks),
    "ten-ap": _with_turns(TenPoints(), "1d20 vs 13", Respite()),
    "gunplay": _with_turns(Gunplay(), "Str vs 15", GunplayRespite()),
    "sagatafl": _with_turns(Sagatafl(), "1d12 vs 8", Respite()),
}
DEFAULT_RULES = "gurps-ap"


def system_of(encounter: Encounter) -> RuleSystem:
    return SYSTEMS[encounter.rules.system]


def declaration_of(encounter: Encounter) -> Declaration:
    return _declared(encounter.rules)


@by_identity(16)
def _declared(rules: RuleFile) -> Declaration:
    return SYSTEMS[rules.system].rulebook.declare(rules)


def load_rules(name: str = DEFAULT_RULES, beside: Path = Path()) -> RuleFile:
    """Read and check rules given by name, or by a path that may be relative to `beside`."""
    return read_rule_file(find_rule_file(name, beside), SYSTEMS)
