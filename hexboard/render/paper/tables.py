"""A table whose cells wrap, as blocks that flow over pages."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QPainter

from hexboard.render.ink import Chrome
from hexboard.render.paper.blocks import beside, gap, stacked
from hexboard.render.paper.pages import Block, Paint
from hexboard.render.paper.prose import lines_of
from hexboard.render.shapes import LEFT, font, pen, saved, write

Cell = Sequence[str]  # paragraphs: the first is plain, and the rest are muted
_LINE, _PADDING, _SYMBOL = 15, 6, 42
_MOST_LINES = 12


class Columns:
    def __init__(self, shares: Mapping[str, float], width: float, chrome: Chrome) -> None:
        """`shares` gives each heading its part of the width."""
        self._headings, self._width, self._chrome = list(shares), width, chrome
        self.inner_width = width - _SYMBOL
        self._widths = [share * self.inner_width / sum(shares.values()) for share in shares.values()]

    @property
    def header(self) -> Block:
        def paint(painter: QPainter) -> None:
            for index, heading in enumerate(self._headings):
                write(painter, self._box(index, 0), heading, font(10, bold=True), self._chrome.muted, LEFT)
            self._rule(painter, 19)

        return Block(19, paint)

    def row(
        self, cells: Sequence[Cell], symbol: Paint | None = None, least_lines: int = 2, below: Block | None = None
    ) -> Block:
        """`symbol` paints about the origin, at the start of the row. `below` goes under its cells."""
        columns = [self._lines(index, cell) for index, cell in enumerate(cells)]
        bottom = _PADDING + max(least_lines, *map(len, columns)) * _LINE
        height = bottom + (below.height if below else 0) + _PADDING

        def paint(painter: QPainter) -> None:
            for index, lines in enumerate(columns):
                for number, (text, first) in enumerate(lines):
                    box, colour = self._box(index, _PADDING + number * _LINE), self._chrome.text
                    face = font(11, bold=first and index == 0)
                    write(painter, box, text, face, colour if first else self._chrome.muted, LEFT)
            self._rule(painter, height)
            if below:
                beside((_SYMBOL, stacked([gap(bottom), below]))).paint(painter)
            if symbol:
                with saved(painter):
                    painter.translate(_SYMBOL / 2 - 3, _PADDING + least_lines * _LINE / 2)
                    symbol(painter)

        return Block(height, paint)

    def _lines(self, index: int, cell: Cell) -> list[tuple[str, bool]]:
        lines = [
            (line, number == 0)
            for number, text in enumerate(cell)
            for line in lines_of(text, font(11, bold=number == index == 0), self._box(index, 0).width())
        ]
        return lines if len(lines) <= _MOST_LINES else [*lines[: _MOST_LINES - 1], ("…", False)]

    def _box(self, index: int, top: float) -> QRectF:
        return QRectF(_SYMBOL + sum(self._widths[:index]), top, self._widths[index] - 10, _LINE)

    def _rule(self, painter: QPainter, y: float) -> None:
        painter.setPen(pen(self._chrome.line, 0.8))
        painter.drawLine(QLineF(0, y, self._width, y))
