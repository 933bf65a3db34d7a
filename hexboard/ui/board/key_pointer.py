"""A pointer worked by the arrow keys. It sends the board mouse events, so every tool can be used without a mouse."""

from PySide6.QtCore import QEvent, QLineF, QObject, QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QWidget

from hexboard.render.ink import INK
from hexboard.render.shapes import HEX, centre, pen, point_of, smooth
from hexboard.ui.board.tool import key_name
from hexboard.ui.board.view import BoardView

HINTS = ("Arrows point, finely with Shift", "Enter clicks", "Space holds and lets go", "F7 ends")
_WAYS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, -1), "Down": (0, 1)}
_FINE = HEX / 8
_ARM, _EDGE = 13, 40  # pixels
_LEFT, _NO_BUTTON = Qt.MouseButton.LeftButton, Qt.MouseButton.NoButton


class KeyPointer(QWidget):
    def __init__(self, view: BoardView) -> None:
        super().__init__(view)
        self._view = view
        self._position = QPointF()  # in the viewport
        self._held: Qt.KeyboardModifier | None = None  # while the button is down, the keys that were down with it
        self._just_clicked = False
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setFixedSize(2 * _ARM + 4, 2 * _ARM + 4)
        self.hide()

    def toggle(self) -> None:
        view = self._view
        self.setVisible(self.isHidden())
        if self.isHidden():
            view.removeEventFilter(self)
            if self._held is not None:
                view.end_gesture()
                self._release()
        else:
            view.installEventFilter(self)
            view.setFocus()
            figure = view.document.figure
            start = centre(view.board.layout, figure.at) if figure else None
            self._go_to(start if start is not None and view.visible_area().contains(start) else self._middle())
        view.tool_updated()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() is QEvent.Type.KeyRelease:
            return False
        name = key_name(event)
        key = name.rpartition("+")[2]
        # Enter and Space still answer a question, and Esc still ends what the pointer has begun.
        clicks = key in ("Return", "Space") and not self._view.document.encounter.questions
        ends = name == "F7" or (name == "Esc" and not self._view.gesture)
        if not (clicks or ends or name == "Shift+F10" or name.removeprefix("Shift+") in _WAYS):
            if name == "Esc":
                self._held = None
            return False
        event.accept()
        if event.type() is QEvent.Type.KeyPress:
            self._act(key, event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier)
        return True

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            smooth(painter)
            painter.translate(QRectF(self.rect()).center())
            arms = [QLineF(QPointF(*way) * 4, QPointF(*way) * _ARM) for way in _WAYS.values()]
            for colour, width in ((INK.wall, 4), (INK.chosen, 2)):  # one or the other shows on any ground
                painter.setPen(pen(colour, width))
                painter.drawLines(arms)

    def _act(self, key: str, modifiers: Qt.KeyboardModifier) -> None:
        again, self._just_clicked = self._just_clicked, False
        if key in _WAYS:
            self._step(*_WAYS[key], fine=bool(modifiers))
        elif key in ("F7", "Esc"):
            self.toggle()
        elif key == "F10":
            viewport, at = self._view.viewport(), self._position.toPoint()
            QApplication.sendEvent(
                viewport, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at, viewport.mapToGlobal(at))
            )
        elif self._held is not None:
            self._release()
        else:
            self._held = modifiers
            self._send(QEvent.Type.MouseButtonDblClick if again and key == "Return" else QEvent.Type.MouseButtonPress)
            if key == "Return":
                self._release()
                self._just_clicked = not again

    def _release(self) -> None:
        self._send(QEvent.Type.MouseButtonRelease)
        self._held = None

    def _middle(self) -> QPointF:
        layout = self._view.board.layout
        return centre(layout, layout.hex_at(point_of(self._view.visible_area().center())))

    def _step(self, across: int, down: int, *, fine: bool) -> None:
        layout, place = self._view.board.layout, self._view.to_board(self._position)
        column, row = layout.place(layout.hex_at(point_of(place)))
        self._go_to(
            place + QPointF(across, down) * _FINE if fine else centre(layout, layout.hex(column + across, row + down))
        )

    def _go_to(self, place: QPointF) -> None:
        """At the edge of the view, the map moves instead."""
        view = self._view
        inner, wanted = (
            QRectF(view.viewport().rect()).adjusted(_EDGE, _EDGE, -_EDGE, -_EDGE),
            view.viewportTransform().map(place),
        )
        x, y = min(max(wanted.x(), inner.left()), inner.right()), min(max(wanted.y(), inner.top()), inner.bottom())
        if by := (QPointF(x, y) - wanted).toPoint():
            view.pan(by)
        self._position = view.viewportTransform().map(place)
        self.move(self._position.toPoint() - QPoint(self.width(), self.height()) / 2)
        self._send(QEvent.Type.MouseMove)

    def _send(self, kind: QEvent.Type) -> None:
        viewport, at = self._view.viewport(), self._position
        changed = _NO_BUTTON if kind is QEvent.Type.MouseMove else _LEFT
        down = _NO_BUTTON if self._held is None or kind is QEvent.Type.MouseButtonRelease else _LEFT
        modifiers = self._held or Qt.KeyboardModifier.NoModifier
        QApplication.sendEvent(viewport, QMouseEvent(kind, at, viewport.mapToGlobal(at), changed, down, modifiers))
