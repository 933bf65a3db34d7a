"""Light and dark looks, and icons in the look's own colours."""

from functools import cache

from PySide6.QtCore import QByteArray, QObject, Qt, Signal
from PySide6.QtGui import QColor, QGuiApplication, QIcon, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QWidget

from hexboard.basics.places import bundled
from hexboard.render.ink import DARK, LIGHT, Chrome

CHOICES = {"system": "Follow the system", "light": "Light", "dark": "Dark"}

_STYLE = """
QMenuBar {{ background: {window}; }}
QMenuBar::item {{ padding: 5px 10px; background: transparent; }}
QMenuBar::item:selected {{ background: {raised}; }}
QToolBar, QStatusBar, #side, #strip {{ background: {panel}; border: 0; }}
QToolBar {{ spacing: 3px; padding: 2px 4px; }}
QStatusBar::item {{ border: 0; }}
QSplitter::handle {{ background: {line}; }}
QToolButton {{ border: 0; border-radius: 5px; padding: 4px; }}
QToolButton:hover {{ background: {raised}; }}
QToolButton:checked {{ background: {accent}; color: white; }}
QToolButton::menu-indicator, QPushButton::menu-indicator {{ image: none; width: 0; }}
QPushButton {{ background: {raised}; border: 1px solid transparent; border-radius: 5px; padding: 4px 12px; }}
QPushButton:hover {{ background: {hover}; }}
QPushButton:focus, QToolButton:focus {{ border: 1px solid {accent}; }}
QPushButton:checked, QPushButton:default, QPushButton[role="first"] {{ background: {accent}; color: white; }}
QPushButton:disabled {{ color: {muted}; background: {well}; }}
QPushButton[role="segment"] {{ background: transparent; color: {muted}; padding: 3px 4px; }}
QPushButton[role="segment"]:hover {{ color: {text}; }}
QPushButton[role="segment"]:checked {{ background: {accent}; color: white; }}
QPushButton[role="tab"] {{ background: transparent; color: {muted}; border: 0; border-radius: 0; padding: 3px 2px;
  font-weight: bold; }}
QPushButton[role="tab"]:checked {{ color: {text}; border-bottom: 2px solid {accent}; }}
QPushButton[role="quiet"] {{ background: transparent; color: {muted}; padding: 2px 6px; }}
QPushButton[role="quiet"]:hover {{ background: {raised}; color: {text}; }}
QFrame[role="segments"] {{ background: {well}; border-radius: 6px; }}
QLabel[role="heading"] {{ color: {muted}; font-weight: bold; }}
QLabel[role="muted"] {{ color: {muted}; }}
QLabel[role="small"] {{ color: {muted}; font-size: 10px; }}
QLabel[role="notice"] {{ color: {notice}; }}
QLabel[role="error"] {{ color: {danger}; }}
QLabel[role="big"] {{ font-size: 15px; font-weight: bold; }}
QLabel[role="strong"] {{ font-weight: bold; }}
QDialogButtonBox {{ dialogbuttonbox-buttons-have-icons: 0; }}
#timeline {{ background: {well}; }}
#side QAbstractScrollArea {{ background: {panel}; border: 0; }}
QToolTip {{ background: {well}; color: {text}; border: 1px solid {line}; padding: 4px; }}
QScrollBar {{ background: transparent; }}
QScrollBar:vertical {{ width: 9px; }}
QScrollBar:horizontal {{ height: 9px; }}
QScrollBar::handle {{ background: {hover}; border-radius: 4px; min-height: 20px; min-width: 20px; }}
QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
QScrollBar::add-page, QScrollBar::sub-page {{ background: transparent; }}
"""


class Theme(QObject):
    changed = Signal()

    def __init__(self, window: QWidget, choice: str) -> None:
        super().__init__(window)
        self._window = window
        self.chrome = DARK
        self.choose(choice)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply)

    def choose(self, choice: str) -> None:
        self.choice = choice if choice in CHOICES else "system"
        self._apply()

    def icon(self, name: str, colour: str | None = None) -> QIcon:
        result = QIcon(_pixmap(name, colour or self.chrome.text))
        result.addPixmap(_pixmap(name, "white"), QIcon.Mode.Normal, QIcon.State.On)
        result.addPixmap(_pixmap(name, self.chrome.hover), QIcon.Mode.Disabled)
        return result

    def _apply(self) -> None:
        system_is_light = QGuiApplication.styleHints().colorScheme() is Qt.ColorScheme.Light
        self.chrome = LIGHT if self.choice == "light" or (self.choice == "system" and system_is_light) else DARK
        QGuiApplication.setPalette(_palette(self.chrome))
        self._window.setStyleSheet(
            _STYLE.format(**{key: getattr(self.chrome, key) for key in Chrome.__struct_fields__})
        )
        self.changed.emit()


def _palette(chrome: Chrome) -> QPalette:
    palette, role = QPalette(QColor(chrome.raised), QColor(chrome.panel)), QPalette.ColorRole
    colours = {
        chrome.text: (role.WindowText, role.Text, role.ButtonText, role.ToolTipText),
        chrome.well: (role.Base, role.ToolTipBase),
        chrome.panel: (role.AlternateBase,),
        chrome.muted: (role.PlaceholderText,),
        chrome.accent: (role.Highlight, role.Accent, role.Link),
        "white": (role.HighlightedText,),
    }
    for colour, roles in colours.items():
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in colours[chrome.text]:
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(chrome.muted).darker(125))
    return palette


@cache
def _pixmap(name: str, colour: str) -> QPixmap:
    svg = bundled("resources", "icons", f"{name}.svg").read_bytes().replace(b"currentColor", colour.encode())
    pixmap = QPixmap(80, 80)  # enough for any scale factor
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        QSvgRenderer(QByteArray(svg)).render(painter)
    return pixmap
