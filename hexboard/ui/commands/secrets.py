"""Fog, and the players' window."""

from hexboard.ui.commands.command import Entry
from hexboard.ui.desk import Desk


def map_entries(desk: Desk) -> list[Entry]:
    return []


def view_entries(desk: Desk) -> list[Entry]:
    return []
