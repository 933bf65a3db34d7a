"""The log, with the working of every roll."""

from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor, QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QTextEdit

from hexboard.model import LogLine, Tone
from hexboard.ui.desk import Desk
from hexboard.ui.widgets import add_item

_MOST_LINES = 400  # older ones are reached by looking at the past
_INDENT = 38


class Log(QTextEdit):
    def __init__(self, desk: Desk) -> None:
        super().__init__(readOnly=True, placeholderText="Orders, rolls and wounds are written here.")
        self._desk = desk
        self._lines: list[LogLine] = []  # one for each block of text
        self._count = 0  # of the whole log
        self.setAccessibleName("Log")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setMinimumHeight(50)
        self.setTabStopDistance(_INDENT)
        self.document().setDocumentMargin(10)
        self.document().setUndoRedoEnabled(False)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(self._show_menu)
        desk.document.changed.connect(self.refresh)
        desk.document.playback.ticked.connect(self.refresh)
        desk.theme.changed.connect(self._recolour)

    def refresh(self) -> None:
        document = self._desk.document
        log = (document.playback.frame or document.shown).log
        carries_on = self._count <= len(log) and (not self._lines or log[self._count - 1] is self._lines[-1])
        if carries_on and self._count == len(log):
            return
        if not carries_on or len(self._lines) + len(log) - self._count > 2 * _MOST_LINES:
            self._start_at(max(0, len(log) - _MOST_LINES))
        cursor = QTextCursor(self.document())
        cursor.movePosition(QTextCursor.MoveOperation.End)
        cursor.beginEditBlock()
        for line in log.since(self._count):
            self._write(cursor, line)
        cursor.endEditBlock()
        self._count = len(log)
        self.moveCursor(QTextCursor.MoveOperation.End)

    def _start_at(self, count: int) -> None:
        self.clear()
        self._lines, self._count = [], count

    def _recolour(self) -> None:
        self._start_at(0)
        self.refresh()

    def _write(self, cursor: QTextCursor, line: LogLine) -> None:
        chrome, block = self._desk.theme.chrome, QTextBlockFormat()
        block.setLeftMargin(_INDENT)
        block.setTextIndent(-_INDENT)
        block.setBottomMargin(3)
        if self._lines:
            cursor.insertBlock()
        cursor.setBlockFormat(block)
        self._lines.append(line)
        colours = {
            Tone.HARM: chrome.danger,
            Tone.REFUSAL: chrome.danger,
            Tone.ALERT: chrome.notice,
            Tone.OVERRIDE: chrome.notice,
        }
        cursor.insertText(f"{self._desk.document.declared.stamp(line.time)}\t", self._format(chrome.muted, 11))
        cursor.insertText(
            " ".join(line.text.splitlines()), self._format(colours.get(line.tone, chrome.text), 11, line.secret)
        )
        if line.detail:
            cursor.insertText(
                "\u2028" + " ".join(line.detail.splitlines()), self._format(chrome.muted, 10, line.secret)
            )

    def _format(self, colour: str, pixels: int, secret: bool = False) -> QTextCharFormat:
        look, face = QTextCharFormat(), self.font()
        face.setPixelSize(pixels)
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
                add_item(
                    menu, "Override this roll", partial(document.travel, lambda table: table.reopen_roll(question))
                )
        menu.popup(self.mapToGlobal(position))
