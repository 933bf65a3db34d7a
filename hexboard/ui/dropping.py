"""Files dropped on the window."""

from collections.abc import Sequence
from pathlib import Path

from hexboard.geometry import Hex
from hexboard.ui.commands import filing
from hexboard.ui.desk import Desk


def drop_files(desk: Desk, paths: Sequence[Path], at: Hex) -> None:
    filing.open_path(desk, paths[0])
