"""A whole folder of sheets, into the library."""

from concurrent.futures import Future
from functools import partial
from pathlib import Path

from hexboard.basics.errors import BadInput, HexboardError
from hexboard.files import library
from hexboard.files.importers import ImportedFigures
from hexboard.ui.desk import Desk
from hexboard.ui.dialogs.library import Library
from hexboard.ui.widgets.progress import in_background
from hexboard.ui.workflows.import_card import Account


def keep_folder(desk: Desk, folder: Path) -> None:
    def done(finished: Future[tuple[list[ImportedFigures], list[str]]]) -> None:
        try:
            kept, problems = finished.result()
            if not kept and not problems:
                raise BadInput("this folder holds no sheets, rosters or stat blocks", str(folder))
        except HexboardError as error:
            desk.document.complain(error)
            return
        Account(desk, kept, problems)
        desk.document.told.emit(
            f"From {folder.name}, {len(kept):,} of {len(kept) + len(problems):,} files are now in the library", False
        )
        for dialog in desk.window.findChildren(Library):
            dialog.reload()

    in_background(desk.window, f"Adding {folder.name} to the library", partial(library.keep_folder, folder), done)
