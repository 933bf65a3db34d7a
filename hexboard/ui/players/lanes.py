"""The clock and the timeline, to be read from across a table."""

from collections.abc import Mapping

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from hexboard.engine import Forecast
from hexboard.model import Encounter, FigureId
from hexboard.render.ink import DARK
from hexboard.render.shapes import LEFT, RIGHT, font, smooth, write
from hexboard.render.timeline import lanes
from hexboard.render.timeline.lane_rows import figure_row, marker_row, side_row
from hexboard.render.timeline.lanes import GUTTER, ROW, RULER, Row, Scale
from hexboard.systems import declaration_of

ROUNDS_SHOWN = 3
_CLOCK, _ROWS = 30, 6  # a fixed height, so that the board never shifts under miniatures


class PlayersLanes(QWidget):
    def __init__(self) -> None:
        super().__init__(accessibleName="Timeline")
        self.setFixedHeight(_CLOCK + RULER + _ROWS * ROW)
        self.rows: list[Row] = []
        self._view: Encounter | None = None
        self._start, self._left_out = 0.0, 0

    def display(self, view: Encounter, forecasts: Mapping[FigureId, Forecast]) -> None:
        """The players' figures come first. If there is no room for all, the other sides are folded."""
        self._view, self._start = view, max(0.0, float(view.now) - ROUNDS_SHOWN / 3)
        window = self._start, self._start + ROUNDS_SHOWN
        standing = [figure for figure in view.figures.values() if not figure.down]
        own = [figure for figure in standing if figure.side in view.fog.players]
        others = [figure for figure in standing if figure.side not in view.fog.players]
        crowded = len(standing) + len(view.markers) > _ROWS
        single = own if crowded and own else own + others
        sides = dict.fromkeys(figure.side for figure in others if crowded and own)
        futures = {key: future.spans for key, future in forecasts.items()}
        rows = [figure_row(view, figure, window, futures.get(figure.id, ())) for figure in single[:_ROWS]]
        rows += [side_row(view, side, window) for side in sides]
        rows += [marker_row(view, marker) for marker in view.markers.values()]
        self.rows, self._left_out = rows[:_ROWS], len(single) + len(sides) + len(view.markers) - _ROWS
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._view is None:
            return
        now, declared, width = self._view.now, declaration_of(self._view), self.width()
        scale = Scale(self._start, (width - GUTTER) / ROUNDS_SHOWN)
        with QPainter(self) as painter:
            smooth(painter)
            painter.fillRect(self.rect(), QColor(DARK.well))
            heading = QRectF(12, 2, width - 24, _CLOCK - 2)
            write(painter, heading, declared.clock(now), font(18, bold=True), DARK.text, LEFT)
            if self._left_out > 0:
                write(painter, heading, f"{self._left_out} more not shown", font(12), DARK.muted, RIGHT)
            chart = QRectF(0, _CLOCK, width, self.height() - _CLOCK)
            lanes.paint_ruler(painter, chart, scale, declared.round_name, DARK)
            for index, row in enumerate(self.rows):
                lanes.paint_row(painter, row, _CLOCK + RULER + index * ROW, width, scale, now, DARK)
            lanes.paint_cursor(painter, scale.x(now), _CLOCK, self.height(), DARK.notice)
