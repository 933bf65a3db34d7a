"""The log, with the working of every roll."""

import re
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor, QFont, QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QTextEdit

from hexboard.model import LogLine, Tone
from hexboard.render.shapes import font, text_width
from hexboard.ui.desk import Desk
from hexboard.ui.widgets.controls import add_item

_MOST_LINES = 400  # older ones are reached by looking at the past
_MARGIN, _GAP = 8, 7
# A line may not break before a number or a sign, which would be left alone or cut from its name.
_BEFORE_NUMBER = re.compile(r" (?=[\d+−×\[])")


class Log(QTextEdit):
    def __init__(self, desk: Desk) -> None:
        super().__init__(readOnly=True, placeholderText="Orders, rolls and wounds are written here.")
        self._desk = desk
        self._lines: list[LogLine] = []  # one for each block of text
        self._count = 0  # of the whole log
        self._indent = 0.0
        self._at_the_end = True
        self.setAccessibleName("Log")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setMinimumHeight(50)
        self.document().setDocumentMargin(_MARGIN)
        self.document().setUndoRedoEnabled(False)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(self._show_menu)
        desk.document.changed.connect(self.refresh)
        desk.document.playback.ticked.connect(self.refresh)
        desk.theme.changed.connect(self._recolour)
        self.verticalScrollBar().valueChanged.connect(self._scrolled)
        self.verticalScrollBar().rangeChanged.connect(self._keep_to_the_end)

    def refresh(self) -> None:
        document = self._desk.document
        log = (document.playback.frame or document.shown).log
        carries_on = self._count <= len(log) and (not self._lines or log[self._count - 1] is self._lines[-1])
        if carries_on and self._count == len(log):
            return
        indent = text_width(document.declared.stamp(log[len(log) - 1].time) if log else "", font(11)) + _GAP
        if not carries_on or indent > self._indent or len(self._lines) + len(log) - self._count > 2 * _MOST_LINES:
            self._indent = indent
            self.setTabStopDistance(indent)
            self._start_at(max(0, len(log) - _MOST_LINES))
        cursor = QTextCursor(self.document())
        cursor.movePosition(QTextCursor.MoveOperation.End)
        cursor.beginEditBlock()
        for line in log.since(self._count):
            self._write(cursor, line)
        cursor.endEditBlock()
        self._count = len(log)
        self._at_the_end = True
        self._keep_to_the_end()

    def _scrolled(self, value: int) -> None:
        self._at_the_end = value == self.verticalScrollBar().maximum()

    def _keep_to_the_end(self) -> None:
        """Also when the lines are broken anew, as the panel changes size."""
        if self._at_the_end:
            self.verticalScrollBar().setValue(self.verticalScrollBar().maximum())

    def _start_at(self, count: int) -> None:
        self.clear()
        self._lines, self._count = [], count

    def _recolour(self) -> None:
        self._start_at(0)
        self.refresh()

    def _write(self, cursor: QTextCursor, line: LogLine) -> None:
        chrome, block = self._desk.theme.chrome, QTextBlockFormat()
        block.setLeftMargin(self._indent)
        block.setTextIndent(-self._indent)
        block.setBottomMargin(3)
        if self._lines:
            cursor.insertBlock()
        cursor.setBlockFormat(block)
        stamp = self._desk.document.declared.stamp
        fresh = not self._lines or stamp(self._lines[-1].time) != stamp(line.time)
        self._lines.append(line)
        colours = {
            Tone.HARM: chrome.danger,
            Tone.REFUSAL: chrome.danger,
            Tone.ALERT: chrome.notice,
            Tone.OVERRIDE: chrome.notice,
        }
        cursor.insertText(f"{stamp(line.time) * fresh}\t", self._format(chrome.muted, 11))
        cursor.insertText(_glued(line.text), self._format(colours.get(line.tone, chrome.text), 11, line.secret))
        if line.detail:
            cursor.insertText("\u2028" + _glued(line.detail), self._format(chrome.muted, 10, line.secret))

    def _format(self, colour: str, pixels: int, secret: bool = False) -> QTextCharFormat:
        look, face = QTextCharFormat(), QFont(font(pixels))
        face.setItalic(secret)
        look.setFont(face)
        look.setForeground(QColor(colour))
        return look

    def _show_menu(self, position: QPoint) -> None:
        document, menu = self._desk.document, self.createStandardContextMenu()
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if self._lines:
            line = self._lines[min(self.cursorForPosition(position).blockNumber(), len(self._lines) - 1)]
            menu.addSeparator()
            add_item(menu, f"Look at {document.declared.time(line.time)}", partial(document.scrub, line.time))
            if (question := line.question) is not None:
                add_item(menu, "Override this roll", partial(document.reopen_roll, question))
        menu.popup(self.mapToGlobal(position))


def _glued(text: str) -> str:
    return _BEFORE_NUMBER.sub("\N{NO-BREAK SPACE}", " ".join(text.splitlines()))
