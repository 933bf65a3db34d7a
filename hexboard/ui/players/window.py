"""The window for a second screen."""

import time

from PySide6.QtCore import QEvent, QRectF, Qt, Signal
from PySide6.QtGui import QCloseEvent, QColor, QKeyEvent, QResizeEvent, QScreen, QShowEvent
from PySide6.QtWidgets import QWidget

from hexboard.engine import forecast, players_view
from hexboard.model import Encounter, FigureId
from hexboard.render.board.fog import NIGHT
from hexboard.sight import hexes_seen
from hexboard.ui.board.canvas import Canvas
from hexboard.ui.board.first_view import frame_figures
from hexboard.ui.desk import Desk
from hexboard.ui.players.lanes import ROUNDS_SHOWN, PlayersLanes
from hexboard.ui.players.true_scale import true_zoom
from hexboard.ui.state.board_contents import BoardContents, Glide
from hexboard.ui.widgets.controls import column, size_within_screen

_QUICK = 0.008  # seconds
_REST = 3  # times as long as a slower frame took


class PlayersWindow(QWidget):
    """It does no work while it is closed."""

    closed = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk.window, Qt.WindowType.Window)
        self._desk = desk
        self.board, self.lanes = _PlayersBoard(), PlayersLanes()
        self.following, self.frozen, self.true_scale = True, False, False
        self._showing: BoardContents | None = None
        self._rests_until = 0.0
        self._followed: QRectF | None = None  # None until the GM looks somewhere on purpose
        self.setWindowTitle("Hexboard: the players' view")
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setLayout(column(self.board, self.lanes, spacing=0))
        self.setMinimumSize(400, 360)
        size_within_screen(self, 1100, 760)
        self.lanes.setVisible(desk.settings.flag("players-timeline", True))
        desk.document.changed.connect(self.refresh)
        desk.document.playback.ticked.connect(self._show_frame)
        desk.document.replaced.connect(self._start_afresh)
        desk.view.view_changed.connect(self._follow)
        self.board.resized.connect(self.aim)

    def refresh(self) -> None:
        if self.isHidden() or (self.frozen and self._showing):
            return
        document = self._desk.document
        frame = document.playback.frame
        encounter = frame or document.shown
        view, veil = players_view(encounter, encounter.now - 2 * ROUNDS_SHOWN)
        planning = [key for key, figure in view.figures.items() if figure.plans or figure.booked]
        forecasts = forecast(view, planning) if planning and not frame else {}
        glides = _seen_of(document.playback.glides(), encounter, view)
        pictures = document.table.pictures
        self._showing = BoardContents(view, pictures, forecasts=forecasts, glides=glides, veil=veil, for_players=True)
        self.board.tiles.labels = self._desk.view.tiles.labels
        self.board.display(self._showing)
        self.lanes.display(view, forecasts)

    def _show_frame(self) -> None:
        """Where frames are slow to make, some are skipped, so that the GM's own board keeps moving."""
        if (start := time.perf_counter()) >= self._rests_until:
            self.refresh()
            end = time.perf_counter()
            self._rests_until = end + _REST * (end - start) * (end - start > _QUICK)

    def aim(self) -> None:
        board = self.board
        board.fixed_zoom = true_zoom(self._desk.settings, self.screen()) if self.true_scale else None
        if self._followed:
            board.look_at(self._followed, most_zoom=5)
        elif self._showing:
            frame_figures(board, self._showing.encounter)

    def set_following(self, following: bool) -> None:
        self.following = following
        self._follow()

    def set_frozen(self, frozen: bool) -> None:
        self.frozen = frozen
        self.refresh()
        self.aim()

    def set_true_scale(self, true_scale: bool) -> None:
        self.true_scale = true_scale
        self.aim()

    def show_timeline(self, shown: bool) -> None:
        self._desk.settings.put("players-timeline", shown)
        self.lanes.setVisible(shown)

    def fill(self, screen: QScreen) -> None:
        self.showNormal()
        self.setScreen(screen)
        self.setGeometry(screen.geometry())
        self.showFullScreen()

    def _follow(self) -> None:
        view = self._desk.view
        if self.isVisible() and self.following and not self.frozen and not view.in_confidence:
            self._followed = view.visible_area()
            self.aim()

    def _start_afresh(self) -> None:
        if not self.frozen:
            self._followed = None
            self.refresh()
            self.aim()

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()
        self.aim()

    def event(self, event: QEvent) -> bool:
        if event.type() is QEvent.Type.ScreenChangeInternal and self.true_scale:
            self.aim()
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_F11 and not self.isFullScreen():
            self.showFullScreen()
        elif event.key() in (Qt.Key.Key_F11, Qt.Key.Key_Escape):
            self.showNormal()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.hide()
        self.closed.emit()


def _seen_of(glides: dict[FigureId, Glide], encounter: Encounter, view: Encounter) -> dict[FigureId, Glide]:
    """A foe is not shown on its way to somewhere out of sight."""
    glides = {key: glide for key, glide in glides.items() if key in view.figures}
    seen, players = hexes_seen(encounter, [after.at for _, after, _ in glides.values()]), view.fog.players
    return {key: glide for key, glide in glides.items() if view.figures[key].side in players or glide[1].at in seen}


class _PlayersBoard(Canvas):
    resized = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.fixed_zoom: float | None = None
        self._holding = False
        self.backdrop = QColor(NIGHT)
        self.setAccessibleName("The players' board")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.view_changed.connect(self._hold_scale)

    def _hold_scale(self) -> None:
        if self.fixed_zoom and not self._holding:
            self._holding = True
            self.zoom_to(self.fixed_zoom)
            self._holding = False

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.resized.emit()
