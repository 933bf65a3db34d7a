"""Tokens to cut out, at the scale of the map."""

from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath

from hexboard.basics.errors import BadInput, Refusal
from hexboard.geometry import Layout
from hexboard.model import Figure
from hexboard.render.board.tokens import Look, paint_tag, paint_token
from hexboard.render.paper.pages import MM, Block, Booklet, Job, Leaf, flowed
from hexboard.render.paper.tiles import paint_ruler, scale_of, size_name
from hexboard.render.shapes import around, font, outline_path, pen, saved, write

_GAP = 3 * MM
_RULER = 30


def tokens_booklet(job: Job) -> Booklet:
    if not job.encounter.figures:
        raise Refusal("there are no figures to cut out")
    leaf, scale = Leaf(job.options.paper, sideways=False), scale_of(job.options.hex_size)
    size, body = size_name(job.options.hex_size), leaf.body
    shelves: list[list[tuple[Figure, QRectF]]] = [[]]
    for figure in job.encounter.figures.values():
        box = QRectF(QPointF(), _outline(figure).boundingRect().size() * scale)
        if box.width() > body.width() or box.height() + _GAP > body.height() - _RULER:
            raise BadInput(f"with hexes of {size}, {figure.name} does not fit on a sheet of {leaf.paper}")
        left = shelves[-1][-1][1].right() + _GAP if shelves[-1] else 0
        if left + box.width() > body.width():
            shelves.append([])
            left = 0
        shelves[-1].append((figure, box.translated(left, 0)))

    def paint(shelf: list[tuple[Figure, QRectF]], painter: QPainter) -> None:
        for figure, box in shelf:
            with saved(painter):
                painter.translate(box.topLeft())
                painter.scale(scale, scale)
                painter.translate(-_outline(figure).boundingRect().topLeft())
                _paint_cutout(painter, job, figure, scale)

    blocks = (Block(max(box.height() for _, box in shelf) + _GAP, partial(paint, shelf)) for shelf in shelves)
    ruler = Block(_RULER, partial(paint_ruler, corner=QPointF(0, 8), colour=job.chrome.text))
    return job.booklet(leaf, f"Tokens for hexes of {size}", flowed(body, blocks, ruler), clock="")


def _outline(figure: Figure) -> QPainterPath:
    """The line to cut along, for a token that faces the top of the page."""
    return outline_path(Layout.FLAT, figure.body)


def _paint_cutout(painter: QPainter, job: Job, figure: Figure, scale: float) -> None:
    """Paint a token unhurt and in plain sight, since it must serve for the whole fight."""
    snapshot, ink = job.snapshot, job.snapshot.palette.ink
    now = snapshot.look(figure)
    look = Look(now.name, now.colour, now.style, body=figure.body)
    painter.strokePath(_outline(figure), pen(job.chrome.muted, 0.7 / scale, Qt.PenStyle.DashLine))
    if figure.is_large:
        paint_token(painter, look, 0, ink, picture=snapshot.portrait(now))
        painter.translate(0, -10)
        paint_tag(painter, look, 0, ink)
        return
    # A little smaller, to make room for the name within its hex.
    with saved(painter):
        painter.translate(0, -1.5)
        painter.scale(0.8, 0.8)
        paint_token(painter, look, 0, ink, picture=snapshot.portrait(now))
    painter.scale(0.5, 0.5)
    write(painter, around(QPointF(0, 37), 62, 14), figure.name, font(10, bold=True), job.chrome.text)
