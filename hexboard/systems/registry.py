"""The list of rule systems. This is the only module that names them."""

from pathlib import Path

from hexboard.basics.caches import by_identity
from hexboard.model import Encounter, RuleFile
from hexboard.systems.data_actions import with_data_actions
from hexboard.systems.declared import Declaration
from hexboard.systems.gunplay import Gunplay
from hexboard.systems.gurps.action_points import GURPS_ACTION_POINTS
from hexboard.systems.gurps.turns import GurpsTurns
from hexboard.systems.protocol import RuleSystem
from hexboard.systems.rulefiles.reader import read_rule_file
from hexboard.systems.rulefiles.tables import find_rule_file
from hexboard.systems.sagatafl import Sagatafl
from hexboard.systems.ten_ap import TenPoints
from hexboard.systems.turns import turn_system

_OWN_RULES = {
    "gurps-ap": GURPS_ACTION_POINTS,
    "gurps-turns": turn_system(GurpsTurns()),
    "ten-ap": turn_system(TenPoints()),
    "gunplay": turn_system(Gunplay()),
    "sagatafl": turn_system(Sagatafl()),
}
SYSTEMS: dict[str, RuleSystem] = {name: with_data_actions(system) for name, system in _OWN_RULES.items()}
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
