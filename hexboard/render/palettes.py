"""The colours of a snapshot: the screen's, those for white paper, and greys that save ink."""

from collections import Counter

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtGui import QImage

from hexboard.basics.caches import by_identity
from hexboard.model import Board, Encounter, Terrain
from hexboard.model.board import PATTERNS
from hexboard.render.ink import INK, LIGHT, Chrome, Ink, side_colour, side_style

_SIDE_GREYS = ("#3c3c3c", "#858585", "#606060", "#858585", "#3c3c3c", "#3c3c3c")  # dark enough for white initials
_GROUND_GREYS = ("#e9e9e9", "#d6d6d6", "#c3c3c3")
_BLOCKED_GREYS = ("#969696", "#b2b2b2", "#7a7a7a")


class Palette(Struct, frozen=True):
    ink: Ink
    chrome: Chrome
    fog: str = "#e2e2e2"
    grey: bool = False

    def side(self, encounter: Encounter, side: str) -> str:
        if not self.grey:
            return side_colour(encounter, side)
        return _SIDE_GREYS[(side_style(encounter, side) or 0) % len(_SIDE_GREYS)]

    def board(self, board: Board) -> Board:
        return _in_grey(board) if self.grey else board

    def picture(self, image: QImage) -> QImage:
        if not self.grey:
            return image
        grey = image.convertToFormat(QImage.Format.Format_Grayscale8)
        if image.hasAlphaChannel():
            grey.setAlphaChannel(image.convertToFormat(QImage.Format.Format_Alpha8))
        return grey


SCREEN = Palette(INK, LIGHT)
COLOUR = Palette(Ink(paper="#ffffff", grid="#aaa595", label="#857f6c"), replace(LIGHT, line="#b9bec7"))
GREY = Palette(
    Ink(
        paper="#ffffff",
        grid="#a4a4a4",
        label="#7c7c7c",
        wall="#202020",
        door="#8c8c8c",
        window="#ffffff",
        tag="#303030",
        chosen="#dcdcdc",
        dear="#000000",
        marker="#555555",
        template="#444444",
        note="#f2f2f2",
        healthy="#ffffff",
        hurt="#ffffff",
        pattern="#707070",
    ),
    replace(LIGHT, line="#bcbcbc", text="#1c1c1c", muted="#606060", accent="#303030", notice="#000000", danger="black"),
    grey=True,
)


@by_identity(4)
def _in_grey(board: Board) -> Board:
    """Each kind of ground gets a pattern if it has none, and a shade that differs from others of that pattern."""
    used: Counter[str] = Counter()

    def greyed(terrain: Terrain) -> Terrain:
        if not terrain.colour:
            return terrain
        if terrain.blocked:
            used["blocked"] += 1
            return replace(terrain, colour=_BLOCKED_GREYS[(used["blocked"] - 1) % len(_BLOCKED_GREYS)])
        pattern = terrain.pattern or min(PATTERNS, key=used.__getitem__)
        used[pattern] += 1
        shade = _GROUND_GREYS[(PATTERNS.index(pattern) + used[pattern] - 1) % len(_GROUND_GREYS)]
        return replace(terrain, colour=shade, pattern=pattern)

    return replace(board, terrains=tuple(map(greyed, board.terrains)))
