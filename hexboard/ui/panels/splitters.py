"""The dividers between panels, which are remembered."""

from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSplitter, QWidget

from hexboard.ui.state.settings import Settings

ACROSS, DOWN = Qt.Orientation.Horizontal, Qt.Orientation.Vertical


class Splitter(QSplitter):
    def __init__(
        self, settings: Settings, name: str, way: Qt.Orientation, sizes: Mapping[QWidget, int], grows: int | None = None
    ) -> None:
        super().__init__(way, childrenCollapsible=False, handleWidth=1)
        self._settings, self._key = settings, f"divide-{name}"
        for widget in sizes:
            self.addWidget(widget)
        if grows is not None:  # or else they keep their proportions
            self.setStretchFactor(grows, 1)
        self.setSizes(list(sizes.values()))
        self.set_by_hand = self.restoreState(settings.layout(self._key))
        self.splitterMoved.connect(self._moved)

    def remember(self) -> None:
        if self.set_by_hand:
            self._settings.put(self._key, self.saveState())

    def _moved(self) -> None:
        self.set_by_hand = True
