"""`hexboard-window [FILE]`: a launch from a menu or by a double click, where no terminal would show an error."""

import sys
from contextlib import suppress
from pathlib import Path

from hexboard import files
from hexboard.basics.errors import HexboardError
from hexboard.basics.faults import log_fault
from hexboard.basics.garbage import without_collecting
from hexboard.cli.window import needing_qt


def main() -> None:
    try:
        sys.exit(_open_window(Path(sys.argv[1]) if sys.argv[1:] else None))
    except Exception as error:
        sys.exit(f"hexboard: {log_fault(error)}")


def _open_window(file: Path | None) -> int:
    with needing_qt(), without_collecting():
        from hexboard.ui.startup.app import run

    opened = None
    with suppress(HexboardError):  # the window tries again, and says what is wrong
        opened = files.open_file(file) if file else None
    return run(opened, file, advice="The hexboard command can work without one.")
