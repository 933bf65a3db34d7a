"""Where and when the selected figure's next move would begin, and the routes from there."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property

from msgspec.structs import replace

from hexboard.basics.errors import NoRoute
from hexboard.geometry import Direction, Hex
from hexboard.model import Encounter, Figure, How, Order, Step
from hexboard.model.orders import MOVE
from hexboard.pathing import Goal, Planner
from hexboard.systems import system_of
from hexboard.timeline import Span

# A drag keeps one search for every goal, and its work grows with the square of the distance.
LONGEST_DRAG = 120
_WIDEST_BAND = 40


class Outset:
    def __init__(self, encounter: Encounter, figure: Figure, start: Fraction) -> None:
        """`figure` is as it will be at `start`."""
        self.encounter, self.figure, self.start = encounter, figure, start
        self._system = system_of(encounter)
        self.walker = self._system.walker(encounter, figure, dragged=True)
        self._planners: dict[tuple[tuple[Hex, ...], bool, Hex | None], Planner] = {}

    def route(
        self,
        to: Hex,
        facing: Direction | None = None,
        via: tuple[Hex, ...] = (),
        hold: bool = False,
        close: bool = False,
    ) -> tuple[Step, ...]:
        if to in self.encounter.board and (via[-1] if via else self.figure.at).distance(to) > LONGEST_DRAG:
            raise NoRoute(f"that is more than {LONGEST_DRAG} hexes away: drop a waypoint on the way")
        return self._planner(via, hold, to if close else None).route(Goal.at(to, facing))

    def spans(self, steps: Sequence[Step]) -> Sequence[Span]:
        return self._system.pencil_in(self.encounter, self.figure, steps, self.start)

    def order(self, steps: Sequence[Step], how: How, **more: object) -> Order:
        """A move that keeps exactly the steps that the GM saw."""
        return replace(Order(self.figure.id, MOVE, how, steps=tuple(step.stride for step in steps)), **more)

    @cached_property
    def bands(self) -> list[list[Hex]]:
        """The hexes within reach by the end of the round in which it sets off, and those of the next."""
        tariff = self.walker.tariff
        prices = [tariff.price(move, 0, False) for move in tariff.moves if move.heading is not None]
        if not (cheapest := min(filter(None, prices), default=None)) or self.encounter.questions:
            return []
        budgets = self._system.bands(self.encounter, self.figure, self.start)
        budgets = [budget for budget in budgets if budget <= cheapest * _WIDEST_BAND]
        reach = self._planner((), False, None).reach(max(budgets, default=Fraction(0)))
        limits = zip([Fraction(-1), *budgets], budgets, strict=False)
        return [[at for at, cost in reach.items() if least < cost <= most] for least, most in limits]

    def _planner(self, via: tuple[Hex, ...], hold: bool, close_with: Hex | None) -> Planner:
        key = (via, hold, close_with)
        if key not in self._planners:
            walker = replace(self.walker, crowd=self.walker.crowd.admitting(close_with)) if close_with else self.walker
            self._planners[key] = Planner(walker, via, hold_facing=hold)
        return self._planners[key]
