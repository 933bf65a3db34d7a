"""The results of a play test, as tables, plots and a map."""

from collections.abc import Callable, Mapping, Sequence
from itertools import islice

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QComboBox, QStackedWidget, QTreeWidget, QTreeWidgetItem, QWidget

from hexboard.playtest import tables
from hexboard.playtest.compare import REAL
from hexboard.playtest.report import Report, draws, failures, warnings
from hexboard.playtest.results import Results
from hexboard.playtest.tally import Tally
from hexboard.render.plots.fallen import paint_fallen
from hexboard.render.plots.results import paint_plots
from hexboard.render.shapes import font, write
from hexboard.ui.widgets.controls import STRETCH, Segments, column, label, row, tip
from hexboard.ui.widgets.theme import Theme

INVITATION = "Press Run, and bots will fight out the position on the board."
_SCROLL_BAR, _LEAST_NAME = 16, 150  # pixels
_MOST_NOTES, _MOST_DRAWS = 4, 2  # lines


class _Canvas(QWidget):
    def __init__(self, theme: Theme, paint: Callable[[QPainter, QRectF], None]) -> None:
        super().__init__()
        self._theme, self._paint = theme, paint

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(self._theme.chrome.well))
            self._paint(painter, QRectF(self.rect()))


class Answers(QWidget):
    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self.report: Report | None = None
        self._pictures: Mapping[str, bytes] = {}
        self._advice = INVITATION
        self.finding = label("", "strong", wrap=True)
        self.headline, self.notes = label("", "muted", wrap=True), label("", "notice", wrap=True)
        for text in (self.finding, self.notes):
            text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.table = QTreeWidget()
        self.table.setObjectName("results")
        self.table.setUniformRowHeights(True)
        self.table.setAlternatingRowColors(True)
        self.table.setIndentation(12)
        self.table.setHeaderHidden(True)
        self.table.header().setStretchLastSection(False)
        self.version = QComboBox()
        self.version.setAccessibleName("Version")
        self.version.setToolTip("Which the map shows, and whose runs are opened")
        self.version.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.tabs = Segments({"plots": "Plots", "tables": "Tables", "map": "Where figures fell"}, "tab")
        self._pages = {"plots": _Canvas(theme, self._plot), "tables": self.table, "map": _Canvas(theme, self._map)}
        self._stack = QStackedWidget()
        for page in self._pages.values():
            self._stack.addWidget(page)
        self._stack.setMinimumSize(560, 320)
        layout = column(self.finding, self.notes, row(self.tabs, STRETCH), self._stack, self.headline)
        layout.setStretchFactor(self._stack, 1)
        self.setLayout(layout)
        self.tabs.picked.connect(lambda key: self._stack.setCurrentWidget(self._pages[key]))
        self.version.currentIndexChanged.connect(lambda: self._pages["map"].update())
        self.tabs.show_choice("plots")
        self.version.hide()
        self.finding.hide()
        self.notes.hide()

    @property
    def results(self) -> Results | None:
        return self.report.results if self.report else None

    @property
    def tally(self) -> Tally | None:
        return self.results.tallies[self.version.currentIndex()] if self.results else None

    def advise(self, text: str) -> None:
        """Show advice in place of results, for as long as there are none."""
        self._advice = text
        self._stack.update()

    def show_report(self, report: Report, pictures: Mapping[str, bytes]) -> None:
        results = report.results
        self.version.clear()
        self.report, self._pictures = report, pictures
        self.version.addItems([tables.label_of(results, tally) for tally in results.tallies])
        self.version.setVisible(len(results.tallies) > 1)
        self.finding.setText(report.finding)
        self.finding.setVisible(bool(self.finding.text()))
        self.headline.setText("\n".join([report.headline, *islice(draws(results), _MOST_DRAWS)]))
        notes = [*failures(results), *(f"Warning: {each}." for each in warnings(results))]
        self.notes.setText("\n".join(notes[:_MOST_NOTES]))
        self.notes.setVisible(bool(self.notes.text()))
        self._fill(report.grids)
        for page in self._pages.values():
            page.update()

    def _fill(self, grids: Sequence[tables.Grid]) -> None:
        self.table.clear()
        self.table.setColumnCount(max(len(grid.headings) for grid in grids))
        bold = self.table.font()
        bold.setBold(True)
        for grid in grids:
            heading = QTreeWidgetItem(self.table, list(grid.headings))
            for cells in grid.rows:
                item = QTreeWidgetItem(heading, list(cells))
                item.setToolTip(0, tip(cells[0]))
                if cells[-1] in REAL:
                    item.setFont(len(cells) - 1, bold)
            for index in range(len(grid.headings)):
                heading.setFont(index, bold)
        self.table.expandAll()
        for index in range(self.table.columnCount()):
            self.table.resizeColumnToContents(index)
        # A long name gives way, so that the verdicts stay in view.
        rest = sum(self.table.sizeHintForColumn(index) for index in range(1, self.table.columnCount()))
        room = self._stack.width() - rest - _SCROLL_BAR
        if _LEAST_NAME <= room < self.table.columnWidth(0):
            self.table.setColumnWidth(0, room)

    def _plot(self, painter: QPainter, box: QRectF) -> None:
        if self.report:
            paint_plots(painter, box, self.report, self._theme.chrome)
        else:
            write(painter, box, self._advice, font(13), self._theme.chrome.muted)

    def _map(self, painter: QPainter, box: QRectF) -> None:
        if tally := self.tally:
            paint_fallen(painter, box, tally, self._pictures)
        else:
            self._plot(painter, box)
