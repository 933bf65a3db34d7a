"""Opening any file that Hexboard can read."""

from pathlib import Path

from msgspec import Struct

from hexboard.basics.errors import within
from hexboard.basics.places import bundled
from hexboard.basics.reading import read_bytes
from hexboard.engine import Table
from hexboard.files import saves
from hexboard.files.scenario import read_scenario


class Opened(Struct, frozen=True):
    table: Table
    saved_at: Path | None = None  # only a saved encounter is saved over


def open_file(path: Path) -> Opened:
    """What a file holds decides how it is read, not its name."""
    with within(path):
        data = read_bytes(path)
        if saves.looks_saved(data) or (path.suffix.lower() == saves.SUFFIX and b"[map]" not in data):
            return Opened(saves.read_save(data), path)
        return Opened(read_scenario(data, path))


def sample_fight() -> Table:
    return open_file(bundled("resources", "samples", "ambush.toml")).table
