"""How a fight at the table differs from one in a script, unless its file says otherwise."""

import secrets

from msgspec.structs import replace

from hexboard.engine import Table
from hexboard.model import Defence, RuleFile, Settings
from hexboard.model.events import SettingsSet
from hexboard.systems import SYSTEMS

ADVANCED = "advanced"


def at_the_table(settings: Settings) -> Settings:
    """Players are asked for a defence only when it matters."""
    return replace(settings, typed_defence=Defence.MATTERS)


def set_for_the_table(table: Table) -> None:
    """For a fight that has just been made, or read from a scenario."""
    settings = table.encounter.settings
    if at_the_table(settings) != settings:
        table.add_to_set_up(SettingsSet(at_the_table(settings)))


def new_settings(title: str, rules: RuleFile) -> Settings:
    """A new encounter plays every rule that its system has. A house rule file has made its own choice."""
    has_advanced = ADVANCED in SYSTEMS[rules.system].rulebook.declare(rules).options
    options: dict[str, bool | str] = {ADVANCED: True} if has_advanced and rules.name in SYSTEMS else {}
    return at_the_table(Settings(title, seed=secrets.randbelow(10**9), options=options))
