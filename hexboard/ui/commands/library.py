"""Figures from files and the library."""

from hexboard.ui.commands.command import Entry
from hexboard.ui.desk import Desk


def entries(desk: Desk) -> list[Entry]:
    return []
