"""The tokens, ghosts and tinted hexes of one encounter."""

from collections.abc import Callable, Collection, Mapping

from msgspec import Struct
from PySide6.QtCore import QObject, QPointF, QRectF
from PySide6.QtGui import QPainter, QTransform
from PySide6.QtWidgets import QGraphicsScene

from hexboard.engine import Forecast
from hexboard.geometry import Hex, Layout
from hexboard.model import Encounter, Figure, FigureId, Pose
from hexboard.model.riding import carried, mount_of, riders_of
from hexboard.render.areas import paint_arcs, paint_area, paint_markers, paint_tint
from hexboard.render.fog import paint_fog, paint_shade
from hexboard.render.ink import INK, side_colour
from hexboard.render.pictures import portrait
from hexboard.render.routes import paint_plan
from hexboard.render.shapes import HEX, board_rect, centre
from hexboard.render.tokens import Look, look_of
from hexboard.sight import Veil
from hexboard.systems import system_of
from hexboard.ui.board.items import FOG, GHOSTS, PLANS, TAGS, TOKENS, UNDERLAY, PaintedItem, TokenItem

Glide = Callable[[FigureId], tuple[Pose, Pose, float] | None]
_BAND_OPACITY = (0.2, 0.085)
_OVERHANG = 2000 * HEX  # a picture may run far past the edge of the map


class Showing(Struct, frozen=True):
    """Everything that a board shows."""

    encounter: Encounter
    pictures: Mapping[str, bytes]
    selection: Collection[FigureId] = ()
    forecasts: Mapping[FigureId, Forecast] = {}
    bands: Collection[Collection[Hex]] = ()
    glide: Glide | None = None
    veil: Veil | None = None
    for_players: bool = False  # the fog hides what is under it


class BoardScene(QGraphicsScene):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.tokens: dict[FigureId, TokenItem] = {}
        self.ghosts: dict[FigureId, TokenItem] = {}
        self.bound_for: dict[FigureId, tuple[Hex, ...]] = {}  # the hexes under each ghost
        self._tags: dict[FigureId, TokenItem] = {}
        self._looks: dict[FigureId, tuple[tuple[object, ...], Look]] = {}
        self._underlay, self._plans = PaintedItem(UNDERLAY), PaintedItem(PLANS)
        self._fog = PaintedItem(FOG)
        self._veil: Veil | None = None
        self._fogged = QRectF()
        for item in (self._underlay, self._plans, self._fog):
            self.addItem(item)

    def display(self, showing: Showing) -> None:
        encounter = showing.encounter
        layout, figures = encounter.board.layout, encounter.figures
        moving = {key: future for key, future in showing.forecasts.items() if _goes_somewhere(figures[key], future)}
        ends = _ends(encounter, moving)
        self.bound_for = {key: figures[key].hexes_at(pose) for key, pose in ends.items()}
        for items, wanted, layer in (
            (self.tokens, figures, TOKENS),
            (self._tags, figures, TAGS),
            (self.ghosts, ends, GHOSTS),
        ):
            self._match(items, wanted, layer)
        self._looks = {key: self._look(encounter, figure) for key, figure in figures.items()}
        chosen = set(showing.selection)
        for key, figure in figures.items():
            look = self._looks[key][1]
            picture = portrait(showing.pictures.get(look.picture)) if look.picture else None
            place, bearing = _stance_of(encounter, figure, showing.glide)
            self.tokens[key].display(look, place, bearing, key in chosen, picture)
            self._tags[key].display(look, place, bearing, False, None)
            if key in ends:
                self.ghosts[key].display(look, *_stance(layout, ends[key], None), False, picture)

        def plans(painter: QPainter) -> None:
            for key, future in moving.items():
                paint_plan(painter, encounter.board, figures[key].pose, future.route, self._looks[key][1].colour)

        bounds = board_rect(encounter.board).adjusted(-2 * HEX, -HEX, 2 * HEX, HEX)
        self._plans.display(bounds if moving else QRectF(), plans)
        tinted = encounter.markers or (chosen and not showing.glide)
        self._underlay.display(bounds if tinted else QRectF(), lambda painter: _paint_underlay(painter, showing))
        self._show_fog(showing)

    def _show_fog(self, showing: Showing) -> None:
        veil, margin = showing.veil, _OVERHANG * showing.for_players
        area = board_rect(showing.encounter.board).adjusted(-margin, -margin, margin, margin)
        if veil is None:
            self._fog.display(QRectF(), None)
        elif veil is not self._veil or area != self._fogged:
            paint = paint_fog if showing.for_players else paint_shade
            self._fog.display(area, lambda painter: paint(painter, veil, area))
        self._veil, self._fogged = veil, area

    def _match(self, items: dict[FigureId, TokenItem], wanted: Collection[FigureId], layer: int) -> None:
        for key in [key for key in items if key not in wanted]:
            self.removeItem(items.pop(key))
        for key in wanted:
            if key not in items:
                items[key] = TokenItem(layer)
                self.addItem(items[key])

    def _look(self, encounter: Encounter, figure: Figure) -> tuple[tuple[object, ...], Look]:
        riders = encounter.figures if figure.riders else None
        grounds = (figure, riders, encounter.sides, encounter.markers, encounter.rules)
        known = self._looks.get(figure.id)
        if known and all(old is new for old, new in zip(known[0], grounds, strict=True)):
            return known
        return grounds, look_of(encounter, figure)


def _goes_somewhere(figure: Figure, future: Forecast) -> bool:
    return bool(future.route) and (future.figure.at, future.figure.facing) != (figure.at, figure.facing)


def _ends(encounter: Encounter, moving: Mapping[FigureId, Forecast]) -> dict[FigureId, Pose]:
    """Where each ghost stands. A rider's is on its mount's."""
    ends = {key: future.figure.pose for key, future in moving.items()}
    for key, future in moving.items():
        mount = encounter.figures[key]
        for rider in riders_of(encounter.figures, mount):
            ends[rider.id] = carried(rider.pose, mount.pose, future.figure.pose)
    return ends


def _stance_of(encounter: Encounter, figure: Figure, glide: Glide | None) -> tuple[QPointF, float]:
    layout, mount = encounter.board.layout, mount_of(encounter.figures, figure)
    if glide is None or mount is None:
        return _stance(layout, figure.pose, glide(figure.id) if glide else None)
    # It swings round with its mount, rather than cutting the corner.
    place, bearing = _stance(layout, mount.pose, glide(mount.id))
    turn = bearing - layout.bearing(mount.facing)
    seat = QTransform().rotate(turn).map(centre(layout, figure.at - mount.at))
    return place + seat, layout.bearing(figure.facing) + turn


def _stance(layout: Layout, pose: Pose, glide: tuple[Pose, Pose, float] | None) -> tuple[QPointF, float]:
    before, after, share = glide or (pose, pose, 0.0)
    start, end = centre(layout, before.at), centre(layout, after.at)
    turn = 60 * before.facing.hexsides_to(after.facing)
    return start + (end - start) * share, layout.bearing(before.facing) + turn * min(1.0, 2 * share)


def _paint_underlay(painter: QPainter, showing: Showing) -> None:
    encounter = showing.encounter
    layout = encounter.board.layout
    paint_markers(painter, encounter, INK)
    figure = encounter.figure(next(iter(showing.selection), None))
    if figure is None or showing.glide:
        return
    colour = side_colour(encounter, figure.side)
    for hexes, opacity in zip(showing.bands, _BAND_OPACITY, strict=False):
        paint_tint(painter, layout, hexes, colour, opacity)
    if figure.watch:
        paint_area(painter, layout, figure.watch, colour, broken=True)
    if not figure.down:
        paint_arcs(painter, layout, figure, system_of(encounter).within_reach(encounter, figure), INK)
