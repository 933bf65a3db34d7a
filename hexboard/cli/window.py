"""`hexboard [FILE]`: opening the window, or saying clearly why it cannot open."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from hexboard.basics.errors import BadInput
from hexboard.cli.common import Decimal, Encoding, Square, open_file

WITHOUT_DISPLAY = "These commands need no display: route, play, inspect, print and simulate. See hexboard --help."


def open_window(
    file: Annotated[
        Path | None, typer.Argument(metavar="[FILE]", help="Else the last encounter, or the sample.")
    ] = None,
    square: Square = None,
    decimal: Decimal = None,
    encoding: Encoding = None,
) -> None:
    """Open the window. The word "open" may be left out."""
    opened = open_file(file, square, decimal, encoding) if file else None
    if not _has_display():
        raise BadInput(f"there is no display to open the window on. {WITHOUT_DISPLAY}")
    with needing_qt():
        from hexboard.ui.app import run
    raise typer.Exit(run(opened, file, advice=WITHOUT_DISPLAY))


@contextmanager
def needing_qt() -> Iterator[None]:
    try:
        yield
    except ImportError as error:
        raise BadInput(f"Qt cannot be loaded: {error}. The README lists the system libraries that it needs.") from None


def _has_display() -> bool:
    if sys.platform in ("win32", "darwin"):
        return True
    return any(os.environ.get(name) for name in ("QT_QPA_PLATFORM", "DISPLAY", "WAYLAND_DISPLAY"))
