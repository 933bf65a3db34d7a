"""A plain picture as the map. Its scale is a guess until the GM fits the grid."""

from hexboard.files.importers.imported import Choices, ImportedMap
from hexboard.files.importers.maps.grid_fit import board_under, plain_placing
from hexboard.files.importers.picture_files import is_picture
from hexboard.files.importers.source import Source
from hexboard.model import Board
from hexboard.model.artwork import Artwork

_GUESSED_LENGTH = 30  # hexes along the longer side


class PictureMap(ImportedMap):
    name = "PNG, JPEG or WebP picture"
    suffixes = (".png", ".jpg", ".jpeg", ".webp")

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self.picture = source.keep_picture(source.data)

    @staticmethod
    def recognises(source: Source) -> bool:
        return is_picture(source.data)

    def board(self, choices: Choices) -> Board:
        placing = plain_placing(_GUESSED_LENGTH / max(self.picture.size))
        return board_under(Artwork(self.picture.name, placing, self.picture.size), choices.layout)
