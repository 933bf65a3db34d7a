"""The roster: every figure by side, with its wounds and what it is doing."""

from PySide6.QtCore import (
    QEvent,
    QModelIndex,
    QPersistentModelIndex,
    QPoint,
    QRectF,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem, QToolTip, QTreeWidget, QTreeWidgetItem

from hexboard.bots.opposition import needing_the_gm
from hexboard.bots.tactics import is_bot, tactic_of
from hexboard.model import Encounter, Figure, FigureId
from hexboard.render.board.tokens import paint_chip
from hexboard.render.ink import INK, side_colour, side_style
from hexboard.render.shapes import LEFT, RIGHT, font, pill, smooth, write
from hexboard.ui.commands import fight_menu, figure_menu
from hexboard.ui.desk import Desk
from hexboard.ui.state.selection import by_side, toggled
from hexboard.ui.widgets.controls import paint_advice, popup_menu, tip

_KEY = Qt.ItemDataRole.UserRole  # a figure's id, or a side's name
_ROW, _ARROW, _BADGE = 22, 24, 26
_ADVICE = "The figures are listed here by side. Drop character sheets on the board, or right-click it to add some."
Index = QModelIndex | QPersistentModelIndex


class Roster(QTreeWidget):
    menu_wanted = Signal(QPoint)

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._listed: list[tuple[FigureId, str, str]] = []
        self.rows: dict[FigureId | str, QTreeWidgetItem] = {}
        self.waiting: set[FigureId] = set()
        self.setAccessibleName("Figures")
        self.setHeaderHidden(True)
        self.setIndentation(0)
        self.setUniformRowHeights(True)
        self.setExpandsOnDoubleClick(False)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSelectionMode(QTreeWidget.SelectionMode.NoSelection)
        self.setItemDelegate(_Rows(desk, self))
        self.setMinimumHeight(2 * _ROW)
        desk.document.changed.connect(self.refresh)

    def refresh(self) -> None:
        document, encounter = self._desk.document, self._desk.document.shown
        listed = [(figure.id, figure.name, figure.side) for figure in encounter.figures.values()]
        if listed != self._listed:
            self._listed = listed
            self._rebuild(encounter)
        self.waiting = set(needing_the_gm(encounter)) if document.fighting else set()
        for key, item in self.rows.items():
            if isinstance(key, str):
                item.setExpanded(key not in document.folded)
        if document.figure and document.figure.side not in document.folded:
            self.scrollToItem(self.rows[document.figure.id])
        self.viewport().update()

    @property
    def height_for_all(self) -> int:
        folded = self._desk.document.folded
        sides = {side for *_, side in self._listed}
        return _ROW * (len(sides) + sum(side not in folded for *_, side in self._listed)) + 2

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.rows:
            paint_advice(self.viewport(), _ADVICE, self._desk.theme.chrome)

    def _rebuild(self, encounter: Encounter) -> None:
        self.clear()
        self.rows = {}
        for side, members in by_side(encounter).items():
            self.rows[side] = heading = QTreeWidgetItem(self, [side])
            self.rows |= {figure.id: QTreeWidgetItem(heading, [figure.name]) for figure in members}
        for key, item in self.rows.items():
            item.setData(0, _KEY, key)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            QToolTip.showText(event.globalPos(), tip(self._about(self.indexAt(event.pos()).data(_KEY))), self)
            return True
        return super().viewportEvent(event)

    def _about(self, key: FigureId | str | None) -> str:
        document = self._desk.document
        if isinstance(key, str):
            return "Click to select the side. Right-click for its dice, defences and bot"
        if figure := document.shown.figure(key):
            summary = document.system.reporter.summary(document.shown, figure)
            return ", ".join([f"{figure.name}: {summary.hp} of {summary.max_hp} HP", *summary.conditions])
        return ""

    def mousePressEvent(self, event: QMouseEvent) -> None:
        document, key = self._desk.document, self.indexAt(event.position().toPoint()).data(_KEY)
        self._desk.view.setFocus()
        right = event.button() is Qt.MouseButton.RightButton
        if isinstance(key, str):
            if right and key:
                fight_menu.fill_side(self._desk, menu := popup_menu(self), document.encounter.sides[key])
                menu.popup(event.globalPosition().toPoint())
            elif event.position().x() < _ARROW:
                document.fold(key)
            else:
                document.select(figure.id for figure in by_side(document.shown)[key] if not figure.down)
        elif key is not None:
            if not (right and key in document.selection):
                document.select(self._selection_after(key, event.modifiers()))
            if right:
                self.menu_wanted.emit(event.globalPosition().toPoint())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        document, key = self._desk.document, self.indexAt(event.position().toPoint()).data(_KEY)
        if isinstance(key, str):
            document.fold(key)
        elif key is not None:
            figure_menu.edit_figure(self._desk)

    def _selection_after(self, key: FigureId, modifiers: Qt.KeyboardModifier) -> list[FigureId]:
        selection = self._desk.document.selection
        if modifiers & Qt.KeyboardModifier.ShiftModifier and selection and selection[0] in self.rows:
            order = [each for each in self.rows if not isinstance(each, str)]
            first, last = sorted((order.index(selection[0]), order.index(key)))
            return [selection[0], *order[first : last + 1]]
        if modifiers & Qt.KeyboardModifier.ControlModifier:
            return list(toggled(selection, key))
        return [key]


class _Rows(QStyledItemDelegate):
    def __init__(self, desk: Desk, roster: Roster) -> None:
        super().__init__(roster)
        self._desk, self._roster = desk, roster

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(100, _ROW)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        key, encounter = index.data(_KEY), self._desk.document.shown
        smooth(painter)
        if isinstance(key, str):
            self._paint_side(painter, QRectF(option.rect), key, encounter)
        elif figure := encounter.figure(key):
            self._paint_figure(painter, QRectF(option.rect), figure, encounter)

    def _paint_side(self, painter: QPainter, box: QRectF, side: str, encounter: Encounter) -> None:
        chrome, members = self._desk.theme.chrome, by_side(encounter).get(side)
        if not members:
            return
        folded = side in self._desk.document.folded
        write(painter, QRectF(box.left() + 6, box.top(), 16, _ROW), "▸" if folded else "▾", font(13), chrome.muted)
        write(painter, box.adjusted(_ARROW + 4, 0, -150, 0), side or "No side", font(12, bold=True), chrome.muted, LEFT)
        waiting = sum(figure.id in self._roster.waiting for figure in members) * folded
        standing = f"{sum(not figure.down for figure in members)} of {len(members)} up"
        tactics = {tactic_of(encounter, figure) if is_bot(encounter, figure) else None for figure in members}
        player = "bots" if len(tactics) > 1 else f"{next(iter(tactics))} bot"
        played = encounter.dice_of(members[0]) if None in tactics else player
        text = f"{waiting} need{'s' * (waiting == 1)} orders" if waiting else f"{standing} · {played}"
        write(painter, box.adjusted(0, 0, -10, 0), text, font(11), chrome.notice if waiting else chrome.muted, RIGHT)

    def _paint_figure(self, painter: QPainter, box: QRectF, figure: Figure, encounter: Encounter) -> None:
        document, chrome = self._desk.document, self._desk.theme.chrome
        summary = document.system.reporter.summary(encounter, figure)
        if figure.id in document.selection:
            pill(painter, box.adjusted(3, 0, -3, 0), chrome.raised, 5)
        colour = chrome.muted if figure.down else side_colour(encounter, figure.side)
        paint_chip(painter, QRectF(box.left() + 8, box.top() + 4, 14, 14), colour, side_style(encounter, figure.side))
        bar = QRectF(box.right() - 144, box.center().y() - 3, 44, 6)
        name = QRectF(box.left() + _ARROW + 4, box.top(), bar.left() - box.left() - _ARROW - 8, _ROW)
        if is_bot(encounter, figure):
            name.adjust(0, 0, -_BADGE - 2, 0)
            badge = QRectF(name.right() + 2, box.top() + 4, _BADGE, _ROW - 8)
            pill(painter, badge, chrome.window, 4)
            write(painter, badge, "bot", font(10), chrome.muted)
        write(painter, name, figure.name, font(12), chrome.muted if figure.down else chrome.text, LEFT)
        pill(painter, bar, chrome.hover, 3)
        if (health := summary.hp / summary.max_hp) > 0:
            pill(painter, QRectF(bar.left(), bar.top(), max(3, bar.width() * health), 6), INK.health(health), 3)
        waiting = figure.id in self._roster.waiting
        idle = "on hold" if figure.watch is not None else next(iter(summary.conditions), "hidden" * figure.hidden)
        doing = "needs orders" if waiting else summary.activity or idle
        write(
            painter,
            QRectF(bar.right() + 6, box.top(), 84, _ROW),
            doing,
            font(11),
            chrome.notice if waiting else chrome.muted,
            RIGHT,
        )
