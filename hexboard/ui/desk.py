"""The parts of one window that commands and panels work with."""

from dataclasses import dataclass

from PySide6.QtWidgets import QMainWindow

from hexboard.ui.board.view import BoardView
from hexboard.ui.document import Document
from hexboard.ui.keeper import Keeper
from hexboard.ui.notices import Notices
from hexboard.ui.settings import Settings
from hexboard.ui.theme import Theme


@dataclass(frozen=True)
class Desk:
    window: QMainWindow
    document: Document
    view: BoardView
    settings: Settings
    theme: Theme
    notices: Notices
    keeper: Keeper
