"""Fitting the grid to the map's picture: by three hex centres, or by a known length."""

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from hexboard.basics import limits, section
from hexboard.basics.lengths import yards
from hexboard.files.importers.maps.grid_fit import fit_centres, fit_length, is_bare, refitted
from hexboard.files.importers.maps.replacement import set_board
from hexboard.geometry import Layout, Point
from hexboard.model.artwork import Placing, pixel_under
from hexboard.render.ink import INK
from hexboard.render.shapes import NO_BRUSH, font, pen, pill, point_of, saved, write
from hexboard.ui.board.callouts import Callout
from hexboard.ui.board.tool import Pointer, Tool
from hexboard.ui.board.view import BoardView
from hexboard.ui.widgets.form import LAYOUTS, Form

_PROMPTS = (
    Callout("Click the centre of a hex in the picture", "Or drag along a known length, such as ten squares"),
    Callout("Click a second centre", "Far along a straight line of hexes from the first"),
    Callout("Click a third centre", "Far from the first, along another line of hexes"),
)
_RING, _NUMBER = 9, QRectF(-28, -28, 18, 18)  # in pixels, from a mark


class GridFitting(Tool):
    """A drag measures a length, and clicks mark centres."""

    cursor = Qt.CursorShape.CrossCursor
    scrolls_at_edges = True

    def __init__(self, view: BoardView) -> None:
        super().__init__(view)
        self._marks: list[QPointF] = []
        self._pressed: Pointer | None = None
        self._to: QPointF | None = None
        self.callout = _PROMPTS[0]

    @property
    def hints(self) -> list[str]:
        if self.callout is None:
            return []
        if self._marks:
            return [
                f"Click centre {len(self._marks) + 1} of 3",
                "Zoom in for a closer fit",
                "Backspace back",
                "Esc cancel",
            ]
        return ["Click three hex centres", "Or drag along a known length", "Esc leave the grid as it is"]

    def press(self, pointer: Pointer) -> None:
        self._pressed = pointer

    def move(self, pointer: Pointer) -> None:
        self._to = pointer.place
        if self._measures(pointer):
            self.callout = Callout("Let go at the end of the known length")
        self.view.viewport().update()

    def release(self, pointer: Pointer) -> None:
        measured, pressed, self._pressed = self._measures(pointer), self._pressed, None
        if pressed is None:
            return
        self._marks += [pressed.place, pointer.place] if measured else [pressed.place]
        if measured or len(self._marks) == len(_PROMPTS):
            self.callout, self._to = None, None
            form = Form(self.view.window(), "Fit the grid")
            form.finished.connect(self.view.end_gesture)
            (self._ask_length if measured else self._ask_steps)(form)
            # Out of the way, since the GM has to count on the picture.
            window = self.view.window().geometry()
            form.move(window.right() - form.width() - 12, window.top() + 70)
        else:
            self.callout = _PROMPTS[len(self._marks)]
        self.view.tool_updated()

    def key(self, name: str) -> bool:
        if name == "Backspace" and self._marks:
            self._marks.pop()
            self.callout = _PROMPTS[len(self._marks)]
            self.view.tool_updated()
        return name == "Backspace"

    def paint(self, painter: QPainter) -> None:
        marks, pixel = self._marks or ([self._pressed.place] if self._pressed else []), 1 / self.view.zoom
        painter.setBrush(NO_BRUSH)
        for colour, width in ((INK.wall, 4), (INK.chosen, 2)):  # one or the other shows on any picture
            painter.setPen(pen(colour, width * pixel))
            for mark in marks:
                painter.drawEllipse(mark, _RING * pixel, _RING * pixel)
            for end in (*marks[1:], *([self._to] if marks and self._to is not None else [])):
                painter.drawLine(QLineF(marks[0], end))
        for number, mark in enumerate(self._marks, 1):
            with saved(painter):
                painter.translate(mark)
                painter.scale(pixel, pixel)
                pill(painter, _NUMBER, INK.tag)
                write(painter, _NUMBER, str(number), font(12, bold=True), INK.on_tag)

    def _measures(self, pointer: Pointer) -> bool:
        return not self._marks and self._pressed is not None and pointer.dragged_from(self._pressed)

    def _pixels(self) -> list[Point]:
        artwork = self.document.encounter.board.artwork
        assert artwork is not None
        return [pixel_under(artwork.placing, point_of(mark)) for mark in self._marks]

    def _ask_length(self, form: Form) -> None:
        board, (start, end) = self.document.encounter.board, self._pixels()
        length = form.value("The line's length", yards, "5 ft", "Such as 50 ft, 10 yd or 15 m")
        layout = form.choice("Hexes", LAYOUTS, board.layout) if is_bare(board) else lambda: board.layout
        form.ask(lambda: self._apply(fit_length(start, end, float(length())), layout(), start))

    def _ask_steps(self, form: Form) -> None:
        board, pixels, count = self.document.encounter.board, self._pixels(), section.between(1, limits.MAP_SIDE)
        hint = "In the picture's hexes. A neighbour is 1 step away."
        second = form.value("Steps from 1 to 2", count, hint=hint)
        third = form.value("Steps from 1 to 3", count, hint=hint)
        # What is on the map would be thrown about by a change of orientation.
        options = {"Work it out": tuple(Layout), **{name: (layout,) for name, layout in LAYOUTS.items()}}
        layouts = form.choice("Hexes", options) if is_bare(board) else lambda: (board.layout,)
        form.ask(lambda: self._apply(*fit_centres(pixels, (second(), third()), layouts()), pixels[0]))

    def _apply(self, placing: Placing, layout: Layout, pivot: Point) -> None:
        encounter = self.document.encounter
        board = refitted(encounter.board, placing, layout, pivot, [figure.at for figure in encounter.figures.values()])
        if self.document.edit("Fit the grid", lambda now: set_board(now, board)):
            self.view.fit()
