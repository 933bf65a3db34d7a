"""Where a board first looks."""

from PySide6.QtCore import QRectF

from hexboard.model import Encounter
from hexboard.render.shapes import HEX, board_rect, centre
from hexboard.ui.board.canvas import Canvas


def frame_figures(canvas: Canvas, encounter: Encounter) -> None:
    """The whole map if it can be read so, and else the figures."""
    canvas.fit()
    if canvas.zoom < 0.8 and encounter.figures:
        area = QRectF()
        for figure in encounter.figures.values():
            middle = centre(encounter.board.layout, figure.at)
            area |= QRectF(middle, middle).adjusted(-HEX, -HEX, HEX, HEX)
        canvas.look_at(area, least_zoom=0.4, most_zoom=1)
        _keep_in_view(canvas, board_rect(encounter.board))


def _keep_in_view(canvas: Canvas, edges: QRectF) -> None:
    seen, middle = canvas.visible_area(), edges.center()
    x = min(max(seen.center().x(), edges.left() + seen.width() / 2), edges.right() - seen.width() / 2)
    y = min(max(seen.center().y(), edges.top() + seen.height() / 2), edges.bottom() - seen.height() / 2)
    canvas.centerOn(
        x if seen.width() < edges.width() else middle.x(), y if seen.height() < edges.height() else middle.y()
    )
