"""The four plots of a play test."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from pathlib import Path

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from hexboard.basics.atomic_files import replacing
from hexboard.playtest.batch import Results
from hexboard.playtest.runs import LENGTH, Kind, Measure
from hexboard.playtest.statistics import Sum
from hexboard.playtest.tables import name_of, outcomes
from hexboard.render.board.snapshot import start_qt
from hexboard.render.ink import LIGHT, Chrome, side_colour
from hexboard.render.plots.charts import Bar, Bars, Lines, Plot, Series
from hexboard.render.shapes import smooth

_VERSION_COLOURS = ("#17937a", "#9064c0")
_MOST_FIGURES = 6  # the tables have the rest
_BINS = 24
_MARGIN = 12
_PICTURE = QRectF(0, 0, 900, 520)
_SHARPNESS = 1.5


def paint_plots(painter: QPainter, box: QRectF, results: Results, chrome: Chrome) -> None:
    smooth(painter)
    width, height = box.width() / 2, box.height() / 2
    for index, plot in enumerate(_plots(results)):
        cell = QRectF(box.left() + index % 2 * width, box.top() + index // 2 * height, width, height)
        plot.paint(painter, cell.adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN / 2), chrome)


def export_plots(results: Results, path: Path) -> None:
    start_qt()
    image = QImage((_PICTURE.size() * _SHARPNESS).toSize(), QImage.Format.Format_RGB32)
    image.fill(QColor("white"))
    with QPainter(image) as painter:
        painter.scale(_SHARPNESS, _SHARPNESS)
        paint_plots(painter, _PICTURE, results, LIGHT)
    with replacing(path) as scratch:
        if not image.save(str(scratch)):
            raise OSError("the picture could not be saved")


def _plots(results: Results) -> list[Plot]:
    figures = results.batch.versions[0].start.figures.values()
    injuries = [Measure(Kind.INJURY, figure.name) for figure in figures]
    worst = sorted(injuries, key=results.tallies[0].total, reverse=True)[:_MOST_FIGURES]
    title = "Injury" if len(worst) == len(injuries) else "Injury of the worst hurt"
    plot = _swept if results.batch.swept else _bars
    return [
        plot(results, "Wins", outcomes(results)),
        _swept(results, name_of(results, LENGTH), [LENGTH]) if results.batch.swept else _lengths(results),
        plot(results, title, [each for each in injuries if each in worst]),
        plot(results, "Blows in a fight", [Measure(Kind.BLOWS), Measure(Kind.LATE)]),
    ]


def _bars(results: Results, title: str, measures: Sequence[Measure]) -> Bars:
    bars = []
    for measure in measures:
        for tally in results.tallies:
            label = _label(results, measure) + (f", {tally.version.label}" if results.comparison else "")
            colour = QColor(_colour(results, measure)).lighter(100 if tally is results.tallies[0] else 135)
            if value := tally.estimate(measure):
                bars.append(Bar(label, colour.name(), value))
    return Bars(title, bars, measures[0].is_share)


def _swept(results: Results, title: str, measures: Sequence[Measure]) -> Lines:
    def series(measure: Measure) -> Series:
        values = ((float(Fraction(tally.version.label)), tally.estimate(measure)) for tally in results.tallies)
        return Series(_label(results, measure), _colour(results, measure), [(x, y) for x, y in values if y])

    return Lines(title, results.batch.swept, [series(measure) for measure in measures], measures[0].is_share)


def _lengths(results: Results) -> Lines:
    longest = max((length for tally in results.tallies for length in tally.lengths), default=0)
    width, series = longest // _BINS + 1, []
    for tally, colour in zip(results.tallies, _VERSION_COLOURS, strict=False):
        bins: Counter[int] = Counter()
        for length, count in tally.lengths.items():
            bins[length // width] += count
        each = range(longest // width + 1) if tally.runs else ()
        points = [(float(n * width), Sum(bins[n]).share(tally.runs)) for n in each]
        series.append(Series(tally.version.label, colour, points))
    return Lines("When fights end", name_of(results, LENGTH), series, shares=True)


def _label(results: Results, measure: Measure) -> str:
    return measure.subject or name_of(results, measure)


def _colour(results: Results, measure: Measure) -> str:
    if not measure.subject and measure.kind is not Kind.DRAWS:
        return _VERSION_COLOURS[measure.kind is Kind.LATE]
    start = results.batch.versions[0].start
    sides = {figure.name: figure.side for figure in start.figures.values()} if measure.kind is Kind.INJURY else {}
    return side_colour(start, sides.get(measure.subject, measure.subject))
