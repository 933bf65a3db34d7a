"""Reading a file for the window, without holding it up."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from pathlib import Path

from hexboard import files
from hexboard.basics.errors import BadInput, HexboardError, within
from hexboard.basics.progress import Progress
from hexboard.files import Opened
from hexboard.files.importers import Imported
from hexboard.files.importers.picture_map import PictureMap
from hexboard.files.importers.tiled import TiledMap
from hexboard.render.mosaics import laid_out
from hexboard.render.pictures import pyramid
from hexboard.ui.desk import Desk
from hexboard.ui.dialogs.progress import in_background


def read_then(desk: Desk, path: Path, use: Callable[[Opened | Imported], object]) -> None:
    """If the file is bad, or the GM cancels, the open encounter is left alone."""

    def done(outcome: Future[Opened | Imported]) -> None:
        try:
            found = outcome.result()
            with within(path):
                use(found)
        except HexboardError as error:
            desk.document.complain(error)

    in_background(desk.window, f"Opening {path.name}", partial(_read, path), done)


def _read(path: Path, progress: Progress) -> Opened | Imported:
    """Pictures are decoded now, so that the first frame need not."""
    found = files.read_file(path, progress)
    if isinstance(found, Opened):
        artwork, pictures = found.table.encounter.board.artwork, found.table.pictures
        wanted, mosaic = ([pictures.get(artwork.picture)], artwork.mosaic) if artwork else ([], None)
    else:
        pictures = found.pictures
        wanted, mosaic = list(pictures.values()), found.mosaic if isinstance(found, TiledMap) else None
    for done, picture in enumerate(wanted):
        progress("Decoding the picture", done / len(wanted))
        if pyramid(picture) is None and isinstance(found, PictureMap):
            raise BadInput("this picture is damaged, and cannot be decoded", str(path))
    if mosaic:
        progress("Drawing the tiles", 0)
        laid_out(mosaic, pictures).overview()
    return found
