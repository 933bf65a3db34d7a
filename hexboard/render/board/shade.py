"""The GM's faint copy of the fog.

It is only a guide, so the looks are piled up as pixels. Their exact outline can take a thousand times as long.
"""

import math
from collections import defaultdict
from collections.abc import Iterable
from itertools import product

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from hexboard.basics.caches import by_value
from hexboard.model import Patch
from hexboard.render.board.fog import NIGHT
from hexboard.render.board.patches import bounds_of, path_of
from hexboard.render.shapes import HEX, faded, saved
from hexboard.sight import Veil
from hexboard.timeline import Ledger

_BLOCK = 256  # pixels along a side
_FINEST = 16  # pixels to a hex
_MOST_BLOCKS = 200
_UNTOUCHED, _SHOWN, _HIDDEN = 0, 1, 2
_LIT, _REMEMBERED, _UNKNOWN = (faded(NIGHT, opacity).rgba() for opacity in (0, 0.12, 0.3))

Mask = NDArray[np.uint8]
Block = tuple[float, int, int]  # its side in board units, and its place across and down


class Shade:
    """Keeps its work, so that new looks are only added to the old."""

    def __init__(self) -> None:
        self._veil: Veil | None = None
        self._images: dict[Block, QImage] = {}
        self._masks: dict[tuple[Block, int | str], tuple[Ledger[Patch], Mask]] = {}

    def paint(self, painter: QPainter, veil: Veil, area: QRectF) -> None:
        if veil is not self._veil or len(self._images) > _MOST_BLOCKS:
            self._veil, self._images = veil, {}
        hex_pixels = HEX * painter.worldTransform().m11()
        side = _BLOCK * HEX / min(_FINEST, 2.0 ** math.floor(math.log2(hex_pixels)))
        across = range(math.floor(area.left() / side), math.ceil(area.right() / side))
        down = range(math.floor(area.top() / side), math.ceil(area.bottom() / side))
        with saved(painter):
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)  # or the blocks' edges would show
            painter.setClipRect(area)
            for block in product([side], across, down):
                if block not in self._images:
                    self._images[block] = self._image(veil, block)
                painter.drawImage(_area(block), self._images[block])

    def _image(self, veil: Veil, block: Block) -> QImage:
        by_hand = self._mask(block, "by hand", veil.by_hand)
        pixels = np.full((_BLOCK, _BLOCK), _UNKNOWN, np.uint32)
        for mask in (by_hand, *(self._mask(block, side, looks) for side, looks in enumerate(veil.explored))):
            pixels[mask == _SHOWN] = _REMEMBERED
        pixels[self._mask(block, "in sight", Ledger.of(veil.looks)) == _SHOWN] = _LIT
        pixels[by_hand == _HIDDEN] = _UNKNOWN
        image = QImage(pixels.data, _BLOCK, _BLOCK, QImage.Format.Format_ARGB32)
        return image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)

    def _mask(self, block: Block, name: int | str, patches: Ledger[Patch]) -> Mask:
        known = self._masks.pop((block, name), None)
        done, mask = known if known and patches.grew_from(known[0]) else (Ledger(), _BLANK)
        area = _area(block)
        if new := [patch for patch in patches.since(len(done)) if bounds_of(patch).intersects(area)]:
            drawn = _drawn([patch for patch in new if not patch.within], area)
            mask = np.where(drawn == _UNTOUCHED, mask, drawn)
            for pools, looks in _by_their_pools(new, area).items():
                mask = np.where(_lit(pools, block) & _drawn(looks, area), _SHOWN, mask)
        self._masks[block, name] = patches, mask
        if len(self._masks) > _MOST_BLOCKS:
            del self._masks[next(iter(self._masks))]
        return mask


_BLANK: Mask = np.full((_BLOCK, _BLOCK), _UNTOUCHED, np.uint8)


def _area(block: Block) -> QRectF:
    side, across, down = block
    return QRectF(across * side, down * side, side, side)


def _by_their_pools(patches: list[Patch], area: QRectF) -> dict[tuple[Patch, ...], list[Patch]]:
    """The looks that are cut to pools of light, by those of the pools that touch an area."""
    found = defaultdict(list)
    for patch in patches:
        if pools := tuple(pool for pool in patch.within if bounds_of(pool).intersects(area)):
            found[pools].append(replace(patch, within=()))
    return found


@by_value(_MOST_BLOCKS)
def _lit(pools: tuple[Patch, ...], block: Block) -> Mask:
    return _drawn(pools, _area(block))


def _drawn(patches: Iterable[Patch], area: QRectF) -> Mask:
    image = QImage(_BLOCK, _BLOCK, QImage.Format.Format_RGB32)  # far quicker to paint than one of single bytes
    image.fill(_UNTOUCHED)
    with QPainter(image) as painter:
        painter.scale(_BLOCK / area.width(), _BLOCK / area.height())
        painter.translate(QPointF() - area.topLeft())
        for patch in patches:
            painter.fillPath(path_of(patch), QColor(0, 0, _HIDDEN if patch.hides else _SHOWN))
    return np.frombuffer(image.constBits(), np.uint32).astype(np.uint8).reshape(_BLOCK, _BLOCK)
