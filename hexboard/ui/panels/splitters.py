"""The dividers between panels, which are remembered."""

from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSplitter, QWidget

from hexboard.ui.desk import Desk
from hexboard.ui.panels.roster import Roster
from hexboard.ui.state.settings import Settings

ACROSS, DOWN = Qt.Orientation.Horizontal, Qt.Orientation.Vertical
_ROSTER, _FIGURE, _LOG = 136, 280, 150  # the least pixels that each is given unasked


class Splitter(QSplitter):
    def __init__(
        self, settings: Settings, name: str, way: Qt.Orientation, sizes: Mapping[QWidget, int], grows: int = 0
    ) -> None:
        super().__init__(way, childrenCollapsible=False, handleWidth=1)
        self._settings, self._key = settings, f"divide-{name}"
        for widget in sizes:
            self.addWidget(widget)
        self.setStretchFactor(grows, 1)
        self.setSizes(list(sizes.values()))
        self.set_by_hand = self.restoreState(settings.layout(self._key))
        self.splitterMoved.connect(self._moved)

    def remember(self) -> None:
        if self.set_by_hand:
            self._settings.put(self._key, self.saveState())

    def _moved(self) -> None:
        self.set_by_hand = True


class SideColumn(Splitter):
    """Until the GM moves a divider, a long roster takes room from the log."""

    def __init__(self, desk: Desk, roster: Roster, figure: QWidget, log: QWidget) -> None:
        super().__init__(desk.settings, "side", DOWN, {roster: _ROSTER, figure: _FIGURE, log: _LOG}, grows=2)
        self._roster, self._figure = roster, figure
        desk.document.changed.connect(self._share_out)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._share_out()

    def _share_out(self) -> None:
        figure = max(_FIGURE, self._figure.sizeHint().height())
        room = self.height() - figure - 2 * self.handleWidth()
        roster = max(_ROSTER, min(self._roster.height_for_all, room - _LOG))
        if not self.set_by_hand and (sizes := [roster, figure, room - roster]) != self.sizes():
            self.setSizes(sizes)
