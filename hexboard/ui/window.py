"""The main window. It only puts the parts together."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtGui import QCloseEvent, QColor, QDragEnterEvent, QDropEvent, QKeyEvent, QShowEvent
from PySide6.QtWidgets import QMainWindow, QSplitter, QToolBar, QWidget

from hexboard.files import Opened
from hexboard.render.shapes import point_of
from hexboard.ui import ordering
from hexboard.ui.board.view import BoardView
from hexboard.ui.commands import (
    bodies,
    editing,
    fighting,
    figures,
    filing,
    house_rules,
    importing,
    library,
    mapping,
    opening,
    playtesting,
    printing,
    saving,
    secrets,
    viewing,
)
from hexboard.ui.commands.command import Command, Commands, Entry
from hexboard.ui.desk import Desk
from hexboard.ui.dialogs.help import show_about, show_keys
from hexboard.ui.document import Document
from hexboard.ui.dropping import drop_files
from hexboard.ui.keeper import Keeper
from hexboard.ui.notices import Notices
from hexboard.ui.panels.figure_panel import FigurePanel
from hexboard.ui.panels.log import Log
from hexboard.ui.panels.roster import Roster
from hexboard.ui.panels.status import Status
from hexboard.ui.panels.strip import Strip
from hexboard.ui.panels.timeline import Timeline
from hexboard.ui.panels.top_bar import TopBar
from hexboard.ui.settings import Settings
from hexboard.ui.theme import Theme
from hexboard.ui.tools.moving import MoveTool
from hexboard.ui.tools.tool import key_name
from hexboard.ui.widgets import column, holder, popup_menu


class Window(QMainWindow):
    def __init__(self, opened: Opened, settings: Settings) -> None:
        super().__init__()
        self.document = document = Document(opened.table, opened.saved_at, self)
        self.view = view = BoardView(document)
        theme = Theme(self, settings.text("theme"))
        self.notices = notices = Notices()
        self.desk = desk = Desk(self, document, view, settings, theme, notices, Keeper(document, notices))
        self.move_tool = MoveTool(view, partial(figures.edit_figure, desk))
        self.commands = self._make_commands()
        self.top_bar, self.status = TopBar(desk, self.commands), Status(desk)
        self.strip, self.timeline = Strip(desk, self.commands), Timeline(desk)
        self.roster, self.figure_panel, self.log = Roster(desk), FigurePanel(desk), Log(desk)
        self._splitters: dict[str, QSplitter] = {}
        self._shown_before = False
        self._lay_out()

        view.menu_wanted.connect(self._board_menu)
        self.roster.menu_wanted.connect(self._figure_menu)
        document.changed.connect(self._show_title)
        document.complained.connect(partial(opening.offer_backup, desk))
        desk.theme.changed.connect(self._recolour)
        self.setAcceptDrops(True)
        self._recolour()
        view.use(self.move_tool)
        document.changed.emit()
        view.setFocus()

    def _make_commands(self) -> Commands:
        desk, view = self.desk, self.view
        move = Command(
            "tool-move",
            "&Move figures",
            lambda: view.use(self.move_tool),
            ("M",),
            "move",
            ticked=lambda: view.tool is self.move_tool,
        )
        help_menu = [
            Command("keys", "&Keys and costs", lambda: show_keys(desk, self.commands.keys()), ("F1",)),
            Command("about", "&About Hexboard", partial(show_about, desk)),
        ]
        menus: dict[str, Iterable[Entry]] = {
            "&File": [
                *filing.entries(desk),
                None,
                *printing.entries(desk),
                None,
                Command("quit", "&Quit", self.close, ("Ctrl+Q",)),
            ],
            "&Edit": editing.entries(desk),
            "&View": [*viewing.entries(desk), None, *secrets.view_entries(desk)],
            "&Map": [move, *mapping.entries(desk), None, *importing.entries(desk), None, *secrets.map_entries(desk)],
            "Fi&gure": [*figures.entries(desk), None, *bodies.entries(desk), None, *library.entries(desk)],
            "Figh&t": [*fighting.entries(desk), *house_rules.entries(desk)],
            "&Play test": playtesting.entries(desk),
            "&Help": help_menu,
        }
        return Commands(desk, menus)

    def _lay_out(self) -> None:
        tools = QToolBar("Tools", movable=False, iconSize=QSize(22, 22))
        actions = self.commands.actions
        tools.addActions([action for key, action in actions.items() if key.startswith("tool-")])
        tools.addSeparator()
        tools.addActions([actions["add-figure"], actions["marker"]])
        self.addToolBar(self.top_bar)
        self.addToolBar(Qt.ToolBarArea.LeftToolBarArea, tools)
        self.setStatusBar(self.status)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)

        down, across = Qt.Orientation.Vertical, Qt.Orientation.Horizontal
        board = holder(column(self.notices, self.view, self.strip, spacing=0))
        table = self._split("table", down, {board: 520, self.timeline: 162})
        side = self._split("side", down, {self.roster: 150, self.figure_panel: 290, self.log: 240}, grows=2)
        panels = holder(column(side), "side")
        panels.setMinimumWidth(280)
        self.setCentralWidget(self._split("whole", across, {table: 1030, panels: 296}))
        if not self.restoreGeometry(self.desk.settings.layout("geometry")):
            self.resize(QSize(1366, 768).boundedTo(self.screen().availableSize()))

    def _split(self, name: str, orientation: Qt.Orientation, sizes: dict[QWidget, int], grows: int = 0) -> QSplitter:
        splitter = self._splitters[name] = QSplitter(orientation, childrenCollapsible=False, handleWidth=1)
        for widget in sizes:
            splitter.addWidget(widget)
        splitter.setStretchFactor(grows, 1)
        splitter.setSizes(list(sizes.values()))
        splitter.restoreState(self.desk.settings.layout(f"split-{name}"))
        return splitter

    def _recolour(self) -> None:
        self.view.backdrop = QColor(self.desk.theme.chrome.window)
        self.view.viewport().update()

    def _show_title(self) -> None:
        document = self.document
        name = document.encounter.settings.title or (document.path.stem if document.path else "Untitled")
        self.setWindowTitle(f"{name.replace('[*]', '[*][*]')}[*] – Hexboard")
        self.setWindowModified(document.modified)

    def _board_menu(self, position: QPoint) -> None:
        at = self.view.pointer.at if self.view.pointer else None
        figure = self.move_tool.figure_at(at) if at else None
        if figure and figure.id not in self.document.selection:
            self.document.select([figure.id])
        figures.fill_context_menu(self.desk, self.commands, menu := popup_menu(self), None if figure else at)
        menu.popup(position)

    def _figure_menu(self, position: QPoint) -> None:
        figures.fill_context_menu(self.desk, self.commands, menu := popup_menu(self), None)
        menu.popup(position)

    def showEvent(self, event: QShowEvent) -> None:
        if not self._shown_before:
            self._shown_before = True
            self.view.frame_the_fight()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The keys that the board and the menus leave."""
        self.document.playback.finish()
        name = key_name(event)
        if name == "Esc" and self.document.in_the_past:
            self.document.scrub(None)
        elif not self.strip.take_key(name) and not self.document.in_the_past:
            event.setAccepted(ordering.take_key(self.desk, name))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        if paths := [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]:
            place = self.view.to_board(self.view.viewport().mapFrom(self, event.position()))
            drop_files(self.desk, paths, self.view.board.layout.hex_at(point_of(place)))

    def closeEvent(self, event: QCloseEvent) -> None:
        if not saving.may_leave(self.desk):
            event.ignore()
            return
        self.document.playback.stop()
        self.desk.keeper.close()
        self.desk.settings.put("geometry", self.saveGeometry())
        for name, splitter in self._splitters.items():
            self.desk.settings.put(f"split-{name}", splitter.saveState())
