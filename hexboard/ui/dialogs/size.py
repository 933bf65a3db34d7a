"""A figure's size and shape, with a picture that follows what is typed."""

from collections.abc import Callable
from contextlib import suppress

from msgspec.structs import replace
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from hexboard.basics.errors import HexboardError, within
from hexboard.files.parties import as_text
from hexboard.geometry import Layout
from hexboard.model import Figure, Sheet
from hexboard.render.board.tokens import Look, look_of, paint_token
from hexboard.render.ink import INK
from hexboard.render.shapes import faded, hexes_path, pen, smooth
from hexboard.systems.kit.fields import BODY_FIELDS, check_body
from hexboard.ui.desk import Desk
from hexboard.ui.widgets.controls import label, tip
from hexboard.ui.widgets.form import Form

_HELP = (
    "For a shape of your own, leave Hexes empty and list walks from the head: 3B, B BL, B BR is a tail of three "
    "with a wing on each side. The ways are F, FL, FR, B, BL and BR: front or back, and left or right."
)


class SizeForm(Form):
    def __init__(self, desk: Desk, figure: Figure, done: Callable[[Callable[[Sheet], Sheet]], None]) -> None:
        """`done` is given a function that puts what was typed on to a sheet."""
        super().__init__(desk.window, f"{figure.name}'s size")
        written = as_text(figure.sheet)
        self._boxes = {
            each.key: QLineEdit(written.get(each.key, ""), placeholderText=each.default) for each in BODY_FIELDS
        }
        for field in BODY_FIELDS:
            self._boxes[field.key].setToolTip(tip(field.hint))
            self._boxes[field.key].textChanged.connect(self._follow)
            self.add(field.label, self._boxes[field.key])
        look = look_of(desk.document.encounter, figure)
        self.sketch = _Sketch(Look(look.name, look.colour, look.style, body=figure.body))
        self.body.addWidget(label(_HELP, "small", wrap=True))
        self.body.addWidget(self.sketch, 1)
        self._boxes["hexes"].setFocus()
        self._boxes["hexes"].selectAll()
        self.ask(lambda: done(self._change()))

    def _read(self) -> Sheet:
        values = {}
        for field in BODY_FIELDS:
            if text := self._boxes[field.key].text().strip():
                with within(field.label):
                    values[field.key] = field.read(text)
        return check_body(Sheet.of(values))

    def _change(self) -> Callable[[Sheet], Sheet]:
        new, ours = self._read(), set(self._boxes)

        def change(old: Sheet) -> Sheet:
            kept = {key: value for key, value in old.values.items() if key not in ours}
            return Sheet.of(kept | new.values, old.weapons)

        return change

    def _follow(self) -> None:
        with suppress(HexboardError):
            self.sketch.look = replace(self.sketch.look, body=self._read().body)
            self.sketch.update()


class _Sketch(QWidget):
    def __init__(self, look: Look) -> None:
        super().__init__()
        self.look = look
        self.setMinimumSize(340, 220)

    def paintEvent(self, event: QPaintEvent) -> None:
        grid = hexes_path(Layout.FLAT, {at for part in self.look.body for at in part.within(1)})
        area, room = grid.boundingRect(), QRectF(self.rect()).adjusted(4, 4, -4, -4)
        scale = min(1.0, room.width() / area.width(), room.height() / area.height())
        with QPainter(self) as painter:
            smooth(painter)
            painter.translate(room.center())
            painter.scale(scale, scale)
            painter.translate(-area.center())
            painter.strokePath(grid, pen(faded(QColor(INK.label), 0.6), 1))
            paint_token(painter, self.look, 0, INK)
