"""What dropping a figure on a foe would come to. It is rehearsed between frames, so that no frame waits for it."""

from collections.abc import Callable
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QTimer

from hexboard.basics.errors import HexboardError, NoRoute
from hexboard.basics.exact import ZERO, amount
from hexboard.engine import Forecast, involved
from hexboard.engine.forecast import Rehearsal
from hexboard.model import Figure, FigureId, Step
from hexboard.timeline import Span, joined
from hexboard.ui.board.callouts import Callout
from hexboard.ui.state.document import Document
from hexboard.ui.state.move_start import MoveStart

_REST_MS = 30  # a pointer that only crosses a foe starts no rehearsal
_MOST_PARTS = 5


class Outlook(Struct, frozen=True):
    callout: Callout
    route: tuple[Step, ...]
    lanes: dict[FigureId, list[Span]]


class AttackPreview:
    def __init__(self, document: Document, move_start: MoveStart, foe: Figure, ready: Callable[[], None]) -> None:
        self._document, self._move_start, self._ready = document, move_start, ready
        self.foe = foe
        self.offer = document.system.advisor.attack_on(move_start.encounter, move_start.figure, foe)
        self.result: Outlook | HexboardError | None = None  # None while it is being worked out
        self._rehearsal: Rehearsal | None = None
        self._timer = QTimer()
        self._timer.timeout.connect(self._work)
        self._timer.start(_REST_MS)

    def stop(self) -> None:
        self._timer.stop()

    def finish(self) -> None:
        """For a drop, which cannot wait."""
        while self.result is None:
            self.step()
        self.stop()

    def step(self) -> None:
        """A few milliseconds of the work."""
        encounter, order = self._move_start.encounter, replace(self.offer.order, how=self._document.how)
        try:
            if self._rehearsal is None:
                self._rehearsal = Rehearsal(encounter, involved(encounter, order.figure, self.foe.id), order)
            elif self._rehearsal.done:
                self.result = self._outlook(self._rehearsal.forecasts())
            else:
                self._rehearsal.run(one_instant=True)
        except HexboardError as error:
            self.result = error

    def _work(self) -> None:
        self.stop()  # so that a fault is not met again and again
        self.step()
        if self.result is None:
            self._timer.start(0)
        else:
            self._ready()

    def _outlook(self, futures: dict[FigureId, Forecast]) -> Outlook:
        document, encounter, me, foe = self._document, self._move_start.encounter, self._move_start.figure, self.foe
        spans = [span for span in futures[me.id].spans if span.plan and span.plan > encounter.last_id]
        if not spans:
            why = document.system.advisor.why_out_of_reach(encounter, me, foe)
            raise NoRoute(self._move_start.walker.stuck or f"{me.name} cannot get at {foe.name}: {why}")
        lands = next((span.end for span in spans if span.lands), None)
        if lands is None:
            callout = Callout(self.offer.label, warning=f"{foe.name} would not be caught soon")
        else:
            declared, bars = document.declared, joined(spans)
            total = amount(sum((bar.cost for bar in bars), ZERO))
            parts = (
                f"{bar.label.lower()} {amount(bar.cost) if bar.cost else ''}".strip() for bar in bars[:_MOST_PARTS]
            )
            at_me = any(plan.order.target == me.id for plan in foe.plans)
            callout = Callout(
                f"{self.offer.label} · {total} {declared.unit}",
                f"{' + '.join(parts)} · lands {declared.time(lands)}",
                self._race(lands, futures[foe.id].first_blow if at_me else None),
            )
        # The foe's lane shows what the label allows for: it need not come so far if it is met half way.
        return Outlook(callout, futures[me.id].route, {me.id: spans, foe.id: list(futures[foe.id].spans)})

    def _race(self, mine: Fraction, theirs: Fraction | None) -> str:
        me, declared = self._move_start.figure, self._document.declared
        if theirs is None:
            return f"{self.foe.name} is not attacking {me.name}"
        if theirs == mine:
            return "Both land at the same instant"
        margin = f", by {declared.time(abs(mine - theirs))}" if declared.timing.exact else ""
        return f"{me.name if mine < theirs else self.foe.name} lands first{margin}"
