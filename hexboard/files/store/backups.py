"""Offering the last good copy of a save that cannot be opened."""

from pathlib import Path

from hexboard.basics.errors import HexboardError
from hexboard.files.store.restore import Damaged
from hexboard.files.store.saves import backup_path, is_intact


def backup_after(error: HexboardError) -> Path | None:
    """The copy to offer, if this error is about a spoilt save that has one."""
    if not error.places:
        return None
    path = Path(error.places[0])
    backup = backup_path(path)
    return backup if is_intact(backup) and (isinstance(error, Damaged) or not is_intact(path)) else None


def name_backup(error: HexboardError) -> None:
    if backup := backup_after(error):
        error.cause += f". Its last good copy is {backup}"
