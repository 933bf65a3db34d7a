"""Bar and line plots of estimates with their intervals."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPolygonF

from hexboard.playtest.statistics import Estimate
from hexboard.render.ink import Chrome
from hexboard.render.shapes import LEFT, NO_PEN, RIGHT, around, faded, font, pen, pill, text_width, write

_LINE = 18  # the height of a line of text
_KEY = 36  # the width of a sample of line in a legend, with its gaps
_DASHES = (Qt.PenStyle.SolidLine, Qt.PenStyle.DashLine, Qt.PenStyle.DotLine, Qt.PenStyle.DashDotLine)


class Bar(NamedTuple):
    label: str
    colour: str
    value: Estimate


class Series(NamedTuple):
    label: str
    colour: str
    points: Sequence[tuple[float, Estimate]]


class Bars(NamedTuple):
    title: str
    bars: Sequence[Bar]
    shares: bool = False

    def paint(self, painter: QPainter, box: QRectF, chrome: Chrome) -> None:
        write(painter, _top_line(box), self.title, font(13, bold=True), chrome.text, LEFT)
        widest = max((text_width(bar.label, font(11)) for bar in self.bars), default=0)
        area = box.adjusted(min(widest + 10, box.width() * 0.45), _LINE + 8, -16, -_LINE)
        ticks = _ticks(0, 1 if self.shares else _highest([bar.value for bar in self.bars]))

        def x(value: float) -> float:
            return area.left() + area.width() * min(1, value / ticks[-1])

        for tick in ticks:
            painter.setPen(pen(chrome.line, 1))
            painter.drawLine(QLineF(x(tick), area.top(), x(tick), area.bottom()))
            _mark(painter, QPointF(x(tick), area.bottom() + 10), _number(tick, self.shares), chrome)
        pitch = area.height() / max(1, len(self.bars))
        for index, (label, colour, value) in enumerate(self.bars):
            y, half = area.top() + pitch * (index + 0.5), min(10, pitch * 0.36)
            name = QRectF(box.left(), y - _LINE / 2, area.left() - box.left() - 8, _LINE)
            write(painter, name, label, font(11), chrome.text, RIGHT)
            pill(painter, QRectF(area.left(), y - half, x(value.mean) - area.left(), 2 * half), colour, 2)
            painter.setPen(pen(chrome.text, 1.4))
            ends = [QLineF(x(end), y - half / 2, x(end), y + half / 2) for end in value[1:]]
            painter.drawLines([QLineF(x(value.low), y, x(value.high), y), *ends])


class Lines(NamedTuple):
    title: str
    across: str  # what the lower axis counts
    series: Sequence[Series]
    shares: bool = False
    names: Sequence[str] = ()  # for the places 0, 1, 2 and so on, where they are not numbers

    def paint(self, painter: QPainter, box: QRectF, chrome: Chrome) -> None:
        write(painter, _top_line(box), self.title, font(13, bold=True), chrome.text, LEFT)
        legend = self._paint_legend(painter, _top_line(box).translated(0, _LINE), chrome)
        points = [point for series in self.series for point in series.points]
        if not points:
            return
        area = box.adjusted(40, (1 + legend) * _LINE + 10, -16, -2 * _LINE)
        ups = _ticks(0, _highest([value for _, value in points]))
        places = sorted({place for place, _ in points})
        alongs = places if len(places) > 1 and (self.names or len(places) <= 9) else _ticks(places[0], places[-1])

        def at(along: float, up: float) -> QPointF:
            share = (along - alongs[0]) / (alongs[-1] - alongs[0])
            return QPointF(area.left() + area.width() * share, area.bottom() - area.height() * min(1, up / ups[-1]))

        for up in ups:
            painter.setPen(pen(chrome.line, 1))
            painter.drawLine(at(alongs[0], up), at(alongs[-1], up))
            _mark(painter, at(alongs[0], up) - QPointF(21, 0), _number(up, self.shares), chrome)
        for along in alongs:
            name = self.names[int(along)] if self.names and len(places) > 1 else _number(along)
            _mark(painter, at(along, 0) + QPointF(0, 11), name, chrome)
        write(
            painter, QRectF(area.left(), box.bottom() - _LINE, area.width(), _LINE), self.across, font(11), chrome.muted
        )
        for index, (_, colour, each) in enumerate(self.series):
            band = [at(x, value.high) for x, value in each] + [at(x, value.low) for x, value in reversed(each)]
            line = [at(x, value.mean) for x, value in each]
            painter.setPen(NO_PEN)
            painter.setBrush(faded(colour, 0.18))
            painter.drawPolygon(QPolygonF(band))
            painter.setBrush(QColor(colour))
            for point in line:
                painter.drawEllipse(point, 2.8, 2.8)
            painter.setPen(pen(colour, 2, _DASHES[index % len(_DASHES)]))
            painter.drawPolyline(QPolygonF(line))

    def _paint_legend(self, painter: QPainter, line: QRectF, chrome: Chrome) -> int:
        """Gives the number of lines that it takes."""
        named = self.series if len(self.series) > 1 else ()
        widths = [text_width(series.label, font(11)) + 2 for series in named]
        lines = 1 if sum(widths) + _KEY * len(named) <= line.width() else 2
        across = math.ceil(len(named) / lines)
        left = line.left()
        for index, (series, width) in enumerate(zip(named, widths, strict=True)):
            if lines > 1:
                left = line.left() + index % across * line.width() / across
                width = min(width, line.width() / across - _KEY)
            box = QRectF(left + 25, line.top() + index // across * _LINE, width, _LINE)
            painter.setPen(pen(series.colour, 2, _DASHES[index % len(_DASHES)]))
            painter.drawLine(QLineF(left, box.center().y(), left + 20, box.center().y()))
            write(painter, box, series.label, font(11), chrome.text, LEFT)
            left += width + _KEY
        return lines


Plot = Bars | Lines


def _top_line(box: QRectF) -> QRectF:
    return QRectF(box.left(), box.top(), box.width(), _LINE)


def _mark(painter: QPainter, middle: QPointF, text: str, chrome: Chrome) -> None:
    write(painter, around(middle, 48, _LINE), text, font(10), chrome.muted)


def _number(value: float, share: bool = False) -> str:
    return f"{100 * value:.3g}%" if share else f"{value:.6g}".replace("-", "−")


def _highest(values: Sequence[Estimate]) -> float:
    return max((each.high if math.isfinite(each.high) else each.mean for each in values), default=0)


def _ticks(low: float, high: float) -> list[float]:
    """A few round numbers that span the range."""
    high = high if high > low else low + 1
    power = 10.0 ** math.floor(math.log10((high - low) / 5))
    step = next(power * times for times in (1, 2, 5, 10) if (high - low) / (power * times) <= 5.001)
    return [step * count for count in range(math.floor(low / step), math.ceil(high / step - 1e-9) + 1)]
