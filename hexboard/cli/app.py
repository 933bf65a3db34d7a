import io
import sys
from collections.abc import Callable
from importlib import metadata
from typing import Annotated

import typer

from hexboard.basics.errors import HexboardError, NoRoute
from hexboard.basics.faults import log_fault
from hexboard.cli import fights, printing, simulating, window
from hexboard.files.backups import name_backup

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
_COMMANDS: dict[str, Callable[..., None]] = {
    "open": window.open_window,
    "route": fights.route,
    "play": fights.play,
    "inspect": fights.inspect,
    "print": printing.print_file,
    "simulate": simulating.simulate,
}
for _name, _command in _COMMANDS.items():
    app.command(_name)(_command)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"Hexboard {metadata.version('hexboard')}")
        raise typer.Exit


@app.callback()
def _about(
    version: Annotated[bool, typer.Option("--version", help="Show the version.", callback=_show_version)] = False,
) -> None:
    """A hex-map board for tabletop combat. "hexboard [FILE]" opens the window."""


def main(arguments: list[str] | None = None) -> None:
    arguments = sys.argv[1:] if arguments is None else arguments
    if not arguments or arguments[0] not in (*_COMMANDS, "-h", "--help", "--version"):
        arguments = ["open", *arguments]
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a name must not fail on a console with a small alphabet
    try:
        app(arguments, prog_name="hexboard")
    except HexboardError as error:
        name_backup(error)
        no_route = isinstance(error, NoRoute)
        print(f"hexboard: {'no route: ' * no_route}{error}", file=sys.stderr)
        sys.exit(1 if no_route else 2)
    except Exception as error:
        print(f"hexboard: {log_fault(error)}", file=sys.stderr)
        sys.exit(3)
