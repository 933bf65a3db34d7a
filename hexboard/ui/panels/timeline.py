"""The panel under the board: the lanes, or the Timesheet."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QStackedLayout, QWidget

from hexboard.engine import Forecaster
from hexboard.render.shapes import smooth
from hexboard.render.timeline.timesheet import counters_of, paint_timesheet
from hexboard.ui.desk import Desk
from hexboard.ui.panels.lanes import Lanes
from hexboard.ui.widgets.controls import STRETCH, Segments, button, column, key_caps, row


class Timeline(QFrame):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.setObjectName("timeline")
        self.lanes, self.timesheet = Lanes(desk), _Timesheet(desk)
        self.tabs = Segments({"lanes": "Timeline", "sheet": "Timesheet"}, "tab")
        self.tabs.show_choice("lanes")
        self._zoom = [
            button("−", lambda: self.lanes.zoom(1 / 1.5), "quiet", key_caps("Show more time (Ctrl+wheel)")),
            button("+", lambda: self.lanes.zoom(1.5), "quiet", key_caps("Show less time (Ctrl+wheel)")),
        ]
        self._pages = QStackedLayout()
        self._pages.addWidget(self.lanes)
        self._pages.addWidget(self.timesheet)
        self.tabs.buttons["lanes"].setToolTip("A lane for each figure")
        self.tabs.buttons["sheet"].setToolTip("A counter for each figure, where its present action will end")
        self._document = desk.document
        self._document.changed.connect(self._offer_timesheet)
        self.tabs.picked.connect(self._show_page)
        heading = row(self.tabs, STRETCH, *self._zoom, spacing=0)
        heading.setContentsMargins(10, 0, 6, 0)
        self.setLayout(column(heading, self._pages, spacing=0))

    def _offer_timesheet(self) -> None:
        """It is drawn from Action Rates, which figures that take turns do not have."""
        has_sheet = self._document.declared.timing.timesheet
        self.tabs.buttons["sheet"].setVisible(has_sheet)
        if not has_sheet:
            self.tabs.buttons["lanes"].click()

    def _show_page(self, page: str) -> None:
        self._pages.setCurrentWidget(self.lanes if page == "lanes" else self.timesheet)
        for each in self._zoom:
            each.setVisible(page == "lanes")


class _Timesheet(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__(accessibleName="Timesheet")
        self._desk, self._forecaster = desk, Forecaster()
        self.setToolTip("Each counter stands where its figure's present action will end. +1 means in the next Turn.")
        desk.document.changed.connect(self.update)
        desk.document.playback.ticked.connect(self.update)

    def paintEvent(self, event: QPaintEvent) -> None:
        document = self._desk.document
        counters = counters_of(document.shown, self._forecaster)
        now = (document.playback.frame or document.shown).now
        with QPainter(self) as painter:
            smooth(painter)
            paint_timesheet(painter, QRectF(self.rect()), counters, now, self._desk.theme.chrome)
