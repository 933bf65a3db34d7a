"""Putting figures anywhere at no cost: in Set up, or with Ctrl or Alt in a fight."""

from collections.abc import Iterator

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

from hexboard.engine import edits
from hexboard.model import Encounter, Figure, Pose
from hexboard.model.events import Event
from hexboard.render.ink import INK
from hexboard.render.shapes import centre, saved
from hexboard.render.tokens import look_of, paint_token
from hexboard.ui.board.callouts import Callout
from hexboard.ui.board.view import BoardView
from hexboard.ui.tools.tool import Pointer, Tool


class Placing(Tool):
    cursor = Qt.CursorShape.ClosedHandCursor
    scrolls_at_edges = True

    def __init__(self, view: BoardView, figure: Figure) -> None:
        super().__init__(view)
        encounter = self.document.encounter
        self._held, self._to, self._turn = figure, figure.at, 0
        self._figures = [encounter.figures[key] for key in self.document.selection]
        self._looks = [look_of(encounter, each) for each in self._figures]

    @property
    def hints(self) -> list[str]:
        return ["Drop to place at no cost", "Q / E turn", "Esc cancel"]

    def move(self, pointer: Pointer) -> None:
        self._to = pointer.at
        on_map = all(pose.at in self.view.board for pose in self._poses())
        self.callout = Callout("Off the map") if not on_map else Callout("No cost") if self.document.fighting else None
        self.view.viewport().update()

    def key(self, name: str) -> bool:
        turn = {"Q": -1, "E": 1}.get(name.rpartition("+")[2], 0)
        self._turn += turn
        self.view.viewport().update()
        return bool(turn)

    def release(self, pointer: Pointer) -> None:
        def events(encounter: Encounter) -> Iterator[Event]:
            for figure, pose in zip(self._figures, self._poses(), strict=True):
                yield from edits.place(encounter, figure.id, pose.at, pose.facing)

        self._to = pointer.at
        self.view.end_gesture()
        self.document.edit(f"Place {self._held.name}", events)

    def paint(self, painter: QPainter) -> None:
        layout = self.view.board.layout
        painter.setOpacity(0.6)
        for look, pose in zip(self._looks, self._poses(), strict=True):
            with saved(painter):
                painter.translate(centre(layout, pose.at))
                paint_token(painter, look, layout.bearing(pose.facing), INK)

    def _poses(self) -> list[Pose]:
        shift = self._to - self._held.at
        return [Pose(figure.at + shift, figure.facing.turned(self._turn)) for figure in self._figures]
