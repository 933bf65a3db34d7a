"""How a fight at the table differs from one in a script, unless its file says otherwise."""

from msgspec.structs import replace

from hexboard.engine import Table
from hexboard.model import Defence, Settings
from hexboard.model.events import SettingsSet
from hexboard.systems import SYSTEMS, declaration_of

ADVANCED = "advanced"
_AT_THE_TABLE = (ADVANCED, "conditions")  # the options that a scenario must ask for


def at_the_table(settings: Settings) -> Settings:
    """Players are asked for a defence only when it matters."""
    return replace(settings, typed_defence=Defence.MATTERS)


def set_for_the_table(table: Table) -> None:
    """For a fight that has just been made, or read from a scenario."""
    settings = table.encounter.settings
    if at_the_table(settings) != settings:
        table.add_to_set_up(SettingsSet(at_the_table(settings)))


def with_every_rule(table: Table) -> Table:
    """A new encounter plays the advanced rules, if its system has any. A house rule file has made its own choice."""
    encounter = table.encounter
    wanted = [key for key in _AT_THE_TABLE if key in declaration_of(encounter).options]
    if encounter.rules.name in SYSTEMS and wanted:
        options = {**dict.fromkeys(wanted, True), **encounter.settings.options}
        table.add_to_set_up(SettingsSet(replace(encounter.settings, options=options)))
    return table
