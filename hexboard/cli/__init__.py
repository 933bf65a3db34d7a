"""The command line. Qt is imported only when a window or a picture is wanted."""

from hexboard.cli.app import main

__all__ = ["main"]
