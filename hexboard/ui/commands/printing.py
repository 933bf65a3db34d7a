"""Printing and exporting."""

from functools import partial

from hexboard.basics.errors import HexboardError
from hexboard.render.snapshot import write_png
from hexboard.ui.commands.command import Command, Entry
from hexboard.ui.commands.filing import ask_where
from hexboard.ui.desk import Desk


def entries(desk: Desk) -> list[Entry]:
    return [Command("export", "&Export a picture…", partial(_export, desk), ("Ctrl+E",))]


def _export(desk: Desk) -> None:
    if path := ask_where(desk, "Export a picture", "Pictures (*.png)", ".png"):
        try:
            write_png(desk.document.shown, desk.document.table.pictures, path)
        except HexboardError as error:
            desk.document.complain(error)
        else:
            desk.document.told.emit(f"Wrote {path}", False)
