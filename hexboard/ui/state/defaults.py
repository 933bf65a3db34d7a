"""How a fight at the table differs from one in a script, unless its file says otherwise."""

from msgspec.structs import replace

from hexboard.engine import Table
from hexboard.engine.history import History
from hexboard.model import Defence, Settings
from hexboard.model.events import SettingsSet


def at_the_table(settings: Settings) -> Settings:
    """Players are asked for a defence only when it matters."""
    return replace(settings, typed_defence=Defence.MATTERS)


def set_for_the_table(table: Table) -> None:
    """Give these defaults to a fight that has only been set up. They are part of setting up, so no undo is added."""
    settings, (first, *later) = table.encounter.settings, table.history.commits
    if not later and at_the_table(settings) != settings:
        table.history = History([replace(first, events=(*first.events, SettingsSet(at_the_table(settings))))])
