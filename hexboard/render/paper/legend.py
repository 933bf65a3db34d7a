"""The key under a map: its scale, and only the terrain, openings and sides that it shows."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from hexboard.basics.exact import signed
from hexboard.model import Wall, WallKind
from hexboard.model.light import TOTAL_DARKNESS
from hexboard.render.board.ground import paint_swatch
from hexboard.render.board.light import ON_PAPER
from hexboard.render.board.tokens import paint_chip
from hexboard.render.board.walls import paint_opening
from hexboard.render.ink import side_style
from hexboard.render.paper.frames import on_the_map
from hexboard.render.paper.pages import Job, Paint
from hexboard.render.shapes import HEX, LEFT, around, faded, font, pen, pill, saved, text_width, write
from hexboard.spatial import terrain_block
from hexboard.systems.rulefiles.digest import terrain_costs

_LINE, _SCALE_BAR, _SWATCH, _WIDEST_NAME = 24, 210, 24, 260
_MOST_LINES = 5


class Legend:
    def __init__(self, job: Job, width: float) -> None:
        self._job = job
        self._placed: list[tuple[QRectF, str, Paint]] = []
        x, y = float(_SCALE_BAR), 0
        for name, symbol in _entries(job):
            room = _SWATCH + min(text_width(name, font(11)), _WIDEST_NAME) + 18
            if x + room > width:
                x, y = _SCALE_BAR, y + _LINE
            if y == _MOST_LINES * _LINE:
                break
            self._placed.append((QRectF(x, y, room, _LINE), name, symbol))
            x += room
        self.height = max((box.bottom() for box, _, _ in self._placed), default=_LINE)

    def paint(self, painter: QPainter, corner: QPointF, scale: float) -> None:
        with saved(painter):
            painter.translate(corner)
            self._paint_scale_bar(painter, HEX * scale)
            for box, name, symbol in self._placed:
                write(painter, box.adjusted(_SWATCH, 0, -16, 0), name, font(11), self._job.chrome.text, LEFT)
                with saved(painter):
                    painter.translate(box.left() + 10, box.center().y())
                    painter.scale(0.36, 0.36)
                    symbol(painter)

    def _paint_scale_bar(self, painter: QPainter, hex_width: float) -> None:
        colour, steps = self._job.chrome.text, (1, 2, 3, 4, 5, 10, 20, 50, 100, 200)
        yards = max((each for each in steps if each * hex_width <= 130), default=1)
        parts, length = yards if yards <= 5 else 5, yards * hex_width
        painter.setPen(pen(colour, 0.8))
        for part in range(parts):
            painter.setBrush(QColor("white" if part % 2 else colour))
            painter.drawRect(QRectF(part * length / parts, _LINE / 2 - 3, length / parts, 6))
        write(painter, QRectF(length + 7, 0, 70, _LINE), f"{yards} yard{'s' * (yards > 1)}", font(11), colour, LEFT)


def _entries(job: Job) -> Iterator[tuple[str, Callable[[QPainter], None]]]:
    """The key's entries. Each symbol is painted about the origin, in board units."""
    encounter, board, palette = job.encounter, job.snapshot.board, job.snapshot.palette
    ink, area = palette.ink, on_the_map(board, job.options.area)
    for side in dict.fromkeys(figure.side for figure in encounter.figures.values() if job.snapshot.figures):
        colour, style = palette.side(encounter, side), side_style(encounter, side)
        yield side or "No side", partial(paint_chip, box=around(QPointF(), 44, 44), colour=colour, style=style)
    costs = terrain_costs(encounter)
    for index in np.unique(terrain_block(board, area.columns, area.rows)).tolist():
        terrain = board.terrains[index]
        name = f"{terrain.name} ({costs[terrain.name]})" if costs[terrain.name] else terrain.name
        yield name, partial(paint_swatch, layout=board.layout, terrain=terrain, ink=ink)

    def paint_wall(painter: QPainter) -> None:
        painter.setPen(pen(ink.wall, 8))
        painter.drawLine(QLineF(-22, 0, 22, 0))

    def paint_short_opening(kind: WallKind, painter: QPainter) -> None:
        """Twice the size of the other symbols, or its outline would be too fine to print."""
        painter.scale(2, 2)
        paint_opening(painter, Wall(0, ((-0.17, 0), (0.17, 0)), kind), ink)

    for kind in WallKind:
        if any(wall.kind is kind for wall in board.walls):
            yield kind.value, paint_wall if kind is WallKind.WALL else partial(paint_short_opening, kind)
    if darkness := board.lighting.darkness:
        shade = faded("black", ON_PAPER * darkness / TOTAL_DARKNESS)
        yield f"darkness ({signed(darkness)})", partial(pill, box=around(QPointF(), 46, 46), colour=shade)
    if job.snapshot.veil:
        yield "unexplored", partial(pill, box=around(QPointF(), 46, 46), colour=palette.fog)
