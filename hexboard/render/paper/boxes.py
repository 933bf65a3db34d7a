"""Boxes to cross off, for hit points, shots and the like."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import count, groupby

from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QColor, QPainter

from hexboard.basics.exact import amount
from hexboard.render.ink import Chrome
from hexboard.render.paper.pages import Block
from hexboard.render.paper.prose import Run, prose
from hexboard.render.shapes import font, pen, text_width, unbroken, write
from hexboard.systems.inspector import Track

_SIDE = 15.4
_MOST_STEPS = 40  # from full to 0
_SPENT = "#e4e4e4"


def step_of(track: Track, most: int = _MOST_STEPS) -> int:
    """How much one box stands for."""
    steps: Iterator[int] = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return next(step for step in steps if track.full <= most * step)


def values_of(track: Track, step: int, *, below_zero: bool = True) -> list[int]:
    """The boxes' numbers. They run on as far as minus its full value, and past that only thresholds have any."""
    marked = {each.at for each in track.thresholds}
    lowest = max(min([1, *marked]), -track.full if below_zero else 0)
    steps = range(track.full // step * step, lowest - 1, -step)
    return sorted({track.full, *steps, *marked}, reverse=True)


def boxes(track: Track, values: Sequence[int], width: float, chrome: Chrome) -> list[Block]:
    rows: list[dict[int, QRectF]] = []
    left, marked = 0.0, {each.at for each in track.thresholds}
    for value in values:
        wide = max(_SIDE, text_width(amount(value), font(7, bold=value in marked)) + (6 if value in marked else 2))
        if not rows or left + wide > width:
            rows.append({})
            left = 0
        rows[-1][value] = QRectF(left, 1, wide, _SIDE)
        left += wide
    return [Block(_SIDE + 2, partial(_paint_row, track, row, chrome)) for row in rows]


def caption(track: Track, width: float, chrome: Chrome, step: int) -> list[Block]:
    """Its name and what is left, and then what each marked box means."""
    runs = [Run(f"{track.name} {amount(track.left)}/{track.full}  ", font(11, bold=True), chrome.text)]
    notes = [track.note, unbroken(f"{step} a box; exactly: . . . . . .") if step > 1 else ""]
    return prose([*runs, Run(" · ".join(filter(None, notes)), font(9), chrome.muted)], width)


def key_to(track: Track, width: float, chrome: Chrome) -> list[Block]:
    runs = []
    for note, alike in groupby(track.thresholds, lambda each: each.note):
        places = unbroken(", ".join(amount(each.at) for each in alike) + " ")
        runs += [Run(places, font(9, bold=True), chrome.text), Run(f"{note}. ", font(9), chrome.muted)]
    return prose(runs, width)


def _paint_row(track: Track, cells: Mapping[int, QRectF], chrome: Chrome, painter: QPainter) -> None:
    marked = {each.at for each in track.thresholds}
    # The heavy ones last, so that no neighbour covers their edge.
    for value in sorted(cells, key=marked.__contains__):
        box, is_marked = cells[value], value in marked
        painter.setBrush(QColor(_SPENT if marked and value <= 0 else "white"))
        painter.setPen(pen(chrome.danger, 1.6) if is_marked else pen(chrome.muted, 0.5))
        painter.drawRect(box)
        write(painter, box, amount(value), font(7, bold=is_marked), chrome.danger if is_marked else chrome.muted)
        if value > track.left:
            painter.setPen(pen(chrome.text, 1.1))
            painter.drawLines([QLineF(box.bottomLeft(), box.topRight()), QLineF(box.topLeft(), box.bottomRight())])
