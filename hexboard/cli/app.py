"""From the arguments to a command, and from an error to a message and an exit code."""

import sys
from importlib import import_module

import click

from hexboard.basics.errors import HexboardError, NoRoute
from hexboard.basics.garbage import without_collecting
from hexboard.cli.terminal import guarded_output

# Each command's module and function
_COMMANDS = {
    "open": ("window", "open_window"),
    "route": ("fights", "route"),
    "play": ("fights", "play"),
    "inspect": ("fights", "inspect"),
    "print": ("paper", "print_file"),
    "simulate": ("playtests", "simulate"),
    "league": ("playtests", "play_league"),
    "best-play": ("playtests", "find_best_play"),
}


class _Commands(click.Group):
    """Only the command that is run is imported."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    @without_collecting()
    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        module, function = _COMMANDS[cmd_name]
        command: click.Command = getattr(import_module(f"hexboard.cli.{module}"), function)
        return command


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="hexboard", message="Hexboard %(version)s")
def program() -> None:
    """A hex-map board for tabletop combat. "hexboard [FILE]" opens the window."""


def main(arguments: list[str] | None = None) -> None:
    arguments = sys.argv[1:] if arguments is None else arguments
    if not arguments or arguments[0] not in (*_COMMANDS, "-h", "--help", "--version"):
        arguments = ["open", *arguments]
    with guarded_output():
        try:
            program(arguments, prog_name="hexboard")
        except Exception as error:
            sys.exit(_report(error))


def _report(error: Exception) -> int:
    from hexboard.basics.faults import log_fault
    from hexboard.files.store.backups import name_backup

    if not isinstance(error, HexboardError):
        print(f"hexboard: {log_fault(error)}", file=sys.stderr)
        return 3
    name_backup(error)
    no_route = isinstance(error, NoRoute)
    print(f"hexboard: {'no route: ' * no_route}{error}", file=sys.stderr)
    return 1 if no_route else 2
