"""Opening any file that Hexboard can read."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from msgspec import Struct

from hexboard.basics.errors import BadInput, within
from hexboard.basics.progress import Progress, unwatched
from hexboard.basics.text_files import read_bytes
from hexboard.engine import Table
from hexboard.files.importers import DEFAULT_CHOICES, Choices, Imported, Source, read_import
from hexboard.files.scenario.reader import read_scenario
from hexboard.files.store import saves
from hexboard.files.unplayed import action_warnings, trait_warnings

_WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods", ".numbers", ".csv")
_WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


class Opened(Struct, frozen=True):
    table: Table
    saved_at: Path | None = None  # only a saved encounter is saved over
    imported: Imported | None = None  # another program's file, from which the table was made
    ignored: Sequence[str] = ()  # a warning for each key of a scenario that has no effect

    @property
    def warnings(self) -> Sequence[str]:
        if self.saved_at:
            return ()
        encounter = self.table.encounter
        own = self.imported.warnings if self.imported else self.ignored
        return [*own, *trait_warnings(encounter.rules, encounter.figures.values()), *action_warnings(encounter)]


def open_file(path: Path, choices: Choices = DEFAULT_CHOICES) -> Opened:
    """What a file holds decides how it is read, not its name."""
    found = read_file(path, answers=choices.answers)
    with within(path):
        return found if isinstance(found, Opened) else Opened(found.table(choices), imported=found)


def read_file(
    path: Path, progress: Progress = unwatched, answers: Mapping[str, str] | None = None
) -> Opened | Imported:
    """The same, but another program's file is left for the GM's choices."""
    with within(path):
        data = read_bytes(path)
        if path.suffix.lower() in _WORKBOOKS and data.startswith(_WORKBOOK_MARKS):
            raise BadInput("this is a spreadsheet's own file; save it as CSV, or copy its cells and paste them")
        if path.suffix.lower() == ".gca4":
            raise BadInput("GCA 4 sheets are not read; open it in GCA 5, and save it as .gca5")
        if saves.looks_saved(data) or (path.suffix.lower() == saves.SUFFIX and b"[map]" not in data):
            return Opened(saves.read_save(data), path)
        ignored: list[str] = []
        imported = read_import(Source(path, data, progress, answers))
        return imported or Opened(read_scenario(data, path, ignored.append), ignored=ignored)
