"""Spelling a move out by keyboard, one step, sidestep, pivot, spin or turn at a time."""

from msgspec.structs import replace

from hexboard.basics.errors import NoRoute
from hexboard.model import Step
from hexboard.ui.board.tool import Pointer
from hexboard.ui.board.view import BoardView
from hexboard.ui.state.move_start import MoveStart
from hexboard.ui.tools.route_preview import RoutePreview
from hexboard.ui.widgets.controls import sentence


class Steering(RoutePreview):
    def __init__(self, view: BoardView, move_start: MoveStart) -> None:
        super().__init__(view, move_start)
        self._by_key: list[tuple[Step, ...]] = []  # a turn may bring a stop with it

    @property
    def hints(self) -> list[str]:
        return [*self.document.declared.steering_hints, "Backspace undoes", "Enter commits", "Esc cancels"]

    def press(self, pointer: Pointer) -> None:
        self.view.end_gesture()
        self.view.tool.press(pointer)

    def key(self, name: str) -> bool:
        if name == "Return":
            self._commit()
            return True
        stride = next((steer.stride for steer in self.document.declared.steering if steer.key == name), None)
        warning = ""
        if name == "Backspace":
            self._by_key = self._by_key[:-1]
        elif stride:
            try:
                self._by_key.append(replace(self.move_start.walker, start=self.end).walk([stride]))
            except NoRoute as error:
                warning = sentence(error.cause)
        else:
            return False
        self.show(self.move_start.spelt_out(tuple(step for steps in self._by_key for step in steps)), warning)
        self.view.bring_into_view(self.end.at)
        return True

    def _commit(self) -> None:
        if why := self.move_start.walker.why_not_stop(self.end.at):
            self.show(self.preview, f"It cannot stop here: {why}")
            return
        self.view.end_gesture()
        if self.steps:
            self.document.give(
                f"Move {self.move_start.figure.name}",
                self.move_start.along(self.move_start.move(how=self.document.how), self.preview),
            )
