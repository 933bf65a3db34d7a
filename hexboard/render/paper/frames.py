"""Which part of the board a page shows, and where on the page."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from hexboard.basics.errors import BadInput
from hexboard.geometry import Hex
from hexboard.model import Board
from hexboard.render.board.snapshot import Snapshot
from hexboard.render.paper.options import Area
from hexboard.render.shapes import HEX, around, board_rect, centre, hexagon, saved


@dataclass(frozen=True)
class Frame:
    area: QRectF  # of the board
    corner: QPointF  # on the page
    scale: float

    @staticmethod
    def fitting(area: QRectF, room: QRectF, most: float = 2.0) -> "Frame":
        scale = min(room.width() / area.width(), room.height() / area.height(), most)
        return Frame(area, around(room.center(), area.width() * scale, area.height() * scale).topLeft(), scale)

    @property
    def box(self) -> QRectF:
        return self.on_page(self.area)

    def on_page(self, part: QRectF) -> QRectF:
        return QRectF(self.corner + (part.topLeft() - self.area.topLeft()) * self.scale, part.size() * self.scale)

    def on_board(self, part: QRectF) -> QRectF:
        return QRectF(self.area.topLeft() + (part.topLeft() - self.corner) / self.scale, part.size() / self.scale)

    def paint(self, painter: QPainter, snapshot: Snapshot, over: Callable[[], None] | None = None) -> None:
        """Paint the map in its frame. `over` paints on top of it, in board units."""
        with saved(painter):
            painter.translate(self.corner)
            painter.scale(self.scale, self.scale)
            painter.translate(-self.area.topLeft())
            snapshot.paint(painter, self.area, self.scale)
            if over:
                painter.setClipRect(self.area, Qt.ClipOperation.IntersectClip)
                over()


def on_the_map(board: Board, area: Area | None) -> Area:
    """The part of `area` that is on the map."""
    if area is None:
        return Area(range(1, board.columns + 1), range(1, board.rows + 1))
    columns = range(max(area.columns.start, 1), min(area.columns.stop, board.columns + 1))
    rows = range(max(area.rows.start, 1), min(area.rows.stop, board.rows + 1))
    if not columns or not rows:
        raise BadInput(f"the area {area} is off the map, which is {board.columns} × {board.rows}")
    return Area(columns, rows)


def rect_of(board: Board, area: Area | None) -> QRectF:
    """The least rectangle that holds all of its hexes."""
    area, layout, rect = on_the_map(board, area), board.layout, QRectF()
    # The outer two lines each way, since every other one is staggered.
    for column in (*area.columns[:2], *area.columns[-2:]):
        for row in (*area.rows[:2], *area.rows[-2:]):
            rect |= hexagon(layout).boundingRect().translated(centre(layout, layout.hex(column, row)))
    return rect


def area_in(board: Board, rect: QRectF) -> Area:
    """The hexes that a rectangle of the board shows."""
    rect = rect & board_rect(board) if rect.intersects(board_rect(board)) else board_rect(board)
    corners = (board.layout.hex_at((each.x() / HEX, each.y() / HEX)) for each in (rect.topLeft(), rect.bottomRight()))
    return area_round(board, corners, 0)


def area_round(board: Board, hexes: Iterable[Hex], margin: int) -> Area:
    places = [board.layout.place(at) for at in hexes]
    if not places:
        return on_the_map(board, None)

    def spread(numbers: list[int], most: int) -> range:
        return range(min(max(min(numbers) - margin, 1), most), max(min(max(numbers) + margin, most), 1) + 1)

    return Area(spread([each[0] for each in places], board.columns), spread([each[1] for each in places], board.rows))
