"""Small widgets. Whatever a user typed is shown as plain text, never as markup."""

import html
import re
import sys
from collections.abc import Callable, Mapping
from functools import partial
from typing import Final

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QAction, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QButtonGroup,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMenu,
    QPushButton,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from hexboard.basics.errors import HexboardError
from hexboard.render.ink import Chrome
from hexboard.render.shapes import CENTRED, NUMBERED, shortened

STRETCH: Final = None
_FRAME = QSize(16, 48)
_LONGEST = 80  # letters


def label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    result = QLabel()
    result.setTextFormat(Qt.TextFormat.PlainText)
    result.setText(text)
    result.setProperty("role", role)
    result.setWordWrap(wrap)
    return result


class Line(QLabel):
    """A label that shortens its text rather than widening its panel."""

    def __init__(self, role: str = "", *, text: str = "", keep: re.Pattern[str] = NUMBERED) -> None:
        super().__init__()
        self._keep = keep
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        self.setProperty("role", role)

    def minimumSizeHint(self) -> QSize:
        return QSize(20, self.fontMetrics().height())

    def sizeHint(self) -> QSize:
        metrics = self.fontMetrics()
        return QSize(metrics.horizontalAdvance(" ".join(self.text().splitlines())) + 4, metrics.height())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            text = shortened(self.text(), self.font(), self.width(), self._keep)
            painter.drawText(self.rect(), self.alignment(), text)


class Complaint(QLabel):
    """Why a dialog will not go on. It takes no room while there is nothing to say."""

    def __init__(self) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self.setProperty("role", "error")
        self.hide()

    def say(self, problem: HexboardError | str | None) -> None:
        self.setText(sentence(problem or ""))
        self.setVisible(bool(problem))


def sentence(words: HexboardError | str) -> str:
    """With a capital, unless it begins with a place, such as a file's name."""
    text = str(words)
    return text if isinstance(words, HexboardError) and words.places else text[:1].upper() + text[1:]


def literal(text: str) -> str:
    """For a button or menu, where & would mark a shortcut. A very long text loses its middle."""
    words, tab, key = text.partition("\t")
    if len(words) > _LONGEST:
        words = f"{words[: _LONGEST - 16]}…{words[-15:]}"
    return (" ".join(words.splitlines()) + tab + key).replace("&", "&&")


def key_caps(text: str) -> str:
    """For our own words about keys. What Qt calls Ctrl and Alt are Command and Option on a Mac."""
    return text.replace("Ctrl", "⌘").replace("Alt-", "⌥-") if sys.platform == "darwin" else text


def tip(text: str) -> str:
    """For a tooltip, which Qt reads as markup if it looks like any."""
    return f"<span>{html.escape(text).replace(chr(10), '<br>')}</span>" if text else ""


def button(text: str, clicked: Callable[[], object] | None = None, role: str = "", hint: str = "") -> QPushButton:
    """A click leaves the keyboard with the board."""
    result = QPushButton(literal(text))
    result.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    result.setAutoDefault(False)
    result.setProperty("role", role)
    result.setToolTip(tip(hint))
    if not any(map(str.isalnum, text)):
        result.setAccessibleName(hint)
    if clicked:
        result.clicked.connect(lambda: clicked())
    return result


def add_item(menu: QMenu, text: str, chosen: Callable[[], object], *, ticked: bool | None = None) -> QAction:
    action = menu.addAction(literal(text))
    action.triggered.connect(lambda: chosen())
    if ticked is not None:
        action.setCheckable(True)
        action.setChecked(ticked)
    return action


def add_heading(menu: QMenu, text: str) -> None:
    """Qt's own sections lose their titles under a style sheet, and on a Mac."""
    menu.addSeparator()
    heading, face = menu.addAction(literal(text)), menu.font()
    face.setBold(True)
    heading.setFont(face)
    heading.setEnabled(False)


def say_if_empty(menu: QMenu, text: str) -> None:
    if menu.isEmpty():
        menu.addAction(text).setEnabled(False)


def popup_menu(parent: QWidget) -> QMenu:
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    menu.setToolTipsVisible(True)
    return menu


def menu_button(fill: Callable[[QMenu], None], text: str = "", role: str = "quiet", hint: str = "") -> QPushButton:
    """A button whose menu is made afresh each time that it opens."""
    result = button(text, role=role, hint=hint)
    result.setMenu(menu := live_menu(QMenu(result), fill))
    # It is never told that the pointer left it for the menu, and would stay lit.
    menu.aboutToHide.connect(lambda: result.setAttribute(Qt.WidgetAttribute.WA_UnderMouse, False))
    return result


def live_menu(menu: QMenu, fill: Callable[[QMenu], None]) -> QMenu:
    def refill() -> None:
        for submenu in menu.findChildren(QMenu, options=Qt.FindChildOption.FindDirectChildrenOnly):
            submenu.deleteLater()
        menu.clear()
        fill(menu)

    menu.setToolTipsVisible(True)
    menu.aboutToShow.connect(refill)
    return menu


class Segments(QFrame):
    """A row of buttons of which one is down."""

    picked = Signal(str)

    def __init__(self, labels: Mapping[str, str], role: str = "segment") -> None:
        super().__init__()
        self.setProperty("role", f"{role}s")
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.buttons = {key: button(text, partial(self.picked.emit, key), role) for key, text in labels.items()}
        group = QButtonGroup(self)
        for each in self.buttons.values():
            each.setCheckable(True)
            group.addButton(each)
        self.setLayout(row(*self.buttons.values(), margin=2, spacing=2 if role == "segment" else 14))

    def show_choice(self, key: str) -> None:
        self.buttons[key].setChecked(True)


def row(*parts: QWidget | QLayout | None, margin: int = 0, spacing: int = 6) -> QBoxLayout:
    return _filled(QHBoxLayout(), parts, margin, spacing)


def column(*parts: QWidget | QLayout | None, margin: int = 0, spacing: int = 6) -> QBoxLayout:
    return _filled(QVBoxLayout(), parts, margin, spacing)


def holder(layout: QLayout, name: str = "") -> QFrame:
    frame = QFrame()
    frame.setObjectName(name)
    frame.setLayout(layout)
    return frame


def paint_advice(widget: QWidget, text: str, chrome: Chrome) -> None:
    """In the middle of a panel that has nothing to show."""
    with QPainter(widget) as painter:
        painter.setPen(chrome.muted)
        painter.drawText(widget.rect().adjusted(16, 0, -16, 0), CENTRED | Qt.TextFlag.TextWordWrap, text)


def size_within_screen(window: QWidget, width: int, height: int) -> None:
    """As near to that size as leaves room for a title bar."""
    window.resize(QSize(width, height).boundedTo(window.screen().availableSize() - _FRAME))


def add_shown(layout: QLayout, widget: QWidget) -> None:
    """Qt would show it only on its next round of events, and a frame painted before that would have a hole in it."""
    layout.addWidget(widget)
    widget.show()


def empty(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()


def _filled(box: QBoxLayout, parts: tuple[QWidget | QLayout | None, ...], margin: int, spacing: int) -> QBoxLayout:
    box.setContentsMargins(margin, margin, margin, margin)
    box.setSpacing(spacing)
    for part in parts:
        if part is STRETCH:
            box.addStretch(1)
        elif isinstance(part, QLayout):
            box.addLayout(part)
        else:
            box.addWidget(part)
    return box
