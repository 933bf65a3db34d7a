"""`hexboard [FILE]`: opening the window, or saying clearly why it cannot open."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from hexboard.basics.errors import BadInput
from hexboard.basics.garbage import without_collecting
from hexboard.basics.places import point_qt_to_its_plugins
from hexboard.cli.common import PATH, import_options, open_file

WITHOUT_DISPLAY = "These commands need no display: route, play, inspect, print and simulate. See hexboard --help."


@click.command()
@click.argument("file", type=PATH, required=False)
@import_options
def open_window(file: Path | None, **importing: str | None) -> None:
    """Open the window. The word "open" may be left out.

    Without FILE, it opens the last encounter, or else the sample fight.
    """
    opened = open_file(file, **importing) if file else None
    if not _has_display():
        raise BadInput(f"there is no display to open the window on. {WITHOUT_DISPLAY}")
    with needing_qt(), without_collecting():
        from hexboard.ui.startup.import_hook import remove_import_hook

        remove_import_hook()
        from hexboard.ui.startup.app import run
    sys.exit(run(opened, file, advice=WITHOUT_DISPLAY))


@contextmanager
def needing_qt() -> Iterator[None]:
    point_qt_to_its_plugins()
    try:
        yield
    except ImportError as error:
        raise BadInput(f"Qt cannot be loaded: {error}. The README lists the system libraries that it needs.") from None


def _has_display() -> bool:
    if sys.platform in ("win32", "darwin"):
        return True
    return any(os.environ.get(name) for name in ("QT_QPA_PLATFORM", "DISPLAY", "WAYLAND_DISPLAY"))
