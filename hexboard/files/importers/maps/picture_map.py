"""A plain picture as the map. Its scale is a guess until the GM fits the grid."""

from typing import ClassVar

from hexboard.files.importers.imported import Choices, ImportedMap
from hexboard.files.importers.maps.grid_fit import board_under, plain_placing
from hexboard.files.importers.picture_files import is_picture
from hexboard.files.importers.source import Source
from hexboard.model import Board
from hexboard.model.artwork import Artwork

_GUESSED_LENGTH = 30  # hexes along the longer side


class PictureMap(ImportedMap):
    name = "PNG, JPEG, WebP or TIFF picture"
    suffixes: ClassVar[tuple[str, ...]] = (".png", ".jpg", ".jpeg", ".webp", ".tif", ".tiff")

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self.picture = source.keep_picture(self._picture_in(source))

    def _picture_in(self, source: Source) -> bytes:
        return source.data

    @staticmethod
    def recognises(source: Source) -> bool:
        return is_picture(source.data)

    def board(self, choices: Choices) -> Board:
        placing = plain_placing(_GUESSED_LENGTH / max(self.picture.size))
        return board_under(Artwork(self.picture.name, placing, self.picture.size), choices.layout)
