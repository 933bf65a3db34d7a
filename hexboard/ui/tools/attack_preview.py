"""What dropping a figure on a foe would come to. It is rehearsed between frames, so that no frame waits for it."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QTimer

from hexboard.basics.errors import HexboardError, NoRoute
from hexboard.basics.exact import amount
from hexboard.engine import Forecast, involved
from hexboard.engine.forecast import Rehearsal
from hexboard.model import Figure, FigureId, Order, Step
from hexboard.spatial.doors import has_doors_to_open
from hexboard.systems import Area, Offer
from hexboard.timeline import Span, joined
from hexboard.ui.board.callouts import Callout
from hexboard.ui.state.document import Document
from hexboard.ui.state.move_start import MoveStart
from hexboard.ui.tools.outlook import Outlook, odds_if_any, prospect, who_is_caught

_REST_MS = 30  # a pointer that only crosses a foe starts no rehearsal
_MOST_PARTS = 5


class Rehearsed(Struct, frozen=True):
    callout: Callout
    route: tuple[Step, ...]
    lanes: dict[FigureId, list[Span]]
    area: Area | None


def usual_attack(document: Document, figure: Figure, foe: Figure) -> Offer:
    """What a drop on a foe means, with the figure's last choices on the attack card if they still serve."""
    encounter, system = document.encounter, document.system
    offer, last = system.advisor.attack_on(encounter, figure, foe), document.last_attacks.get(figure.id)
    if has_doors_to_open(encounter.board):
        offer = replace(offer, order=replace(offer.order, open_doors=True))
    if last is None or last.do != offer.order.do:
        return offer
    order = replace(offer.order, params=last.params, action=last.action)
    if odds_if_any(encounter, order) is None:
        return offer
    ways = system.attacks.variants(encounter, order).ways
    return replace(offer, order=order) if not ways or any(way.chosen for way in ways) else offer


class AttackPreview:
    def __init__(self, document: Document, move_start: MoveStart, foe: Figure, ready: Callable[[], None]) -> None:
        self._document, self._move_start, self._ready = document, move_start, ready
        self.foe = foe
        self.offer = usual_attack(document, move_start.figure, foe)
        self.result: Rehearsed | HexboardError | None = None  # None while it is being worked out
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
                self.result = self._rehearsed(order, self._rehearsal.forecasts())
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

    def _rehearsed(self, order: Order, futures: dict[FigureId, Forecast]) -> Rehearsed:
        document, encounter, me, foe = self._document, self._move_start.encounter, self._move_start.figure, self.foe
        outlook = Outlook.of(encounter, order, futures)
        if not outlook.spans:
            why = document.system.advisor.why_out_of_reach(encounter, me, foe)
            raise NoRoute(self._move_start.walker.stuck or f"{me.name} cannot get at {foe.name}: {why}")
        # The foe's lane shows what the label allows for: it need not come so far if it is met half way.
        lanes = {me.id: list(outlook.spans), foe.id: list(futures[foe.id].spans)}
        area = document.system.attacks.area(outlook.encounter, order)
        return Rehearsed(self._callout(outlook), outlook.route, lanes, area)

    def _callout(self, outlook: Outlook) -> Callout:
        if outlook.lands is None:
            return Callout(self.offer.label, warning=outlook.race)
        declared, bars = self._document.declared, joined(outlook.spans)[:_MOST_PARTS]
        parts = " + ".join(f"{bar.label.lower()} {amount(bar.cost) if bar.cost else ''}".strip() for bar in bars)
        details = parts, f"lands {declared.time(outlook.lands)}", prospect(outlook.encounter, outlook.order)
        return Callout(
            f"{self.offer.label} · {amount(outlook.cost)} {declared.unit}",
            " · ".join(filter(None, details)),
            who_is_caught(outlook.encounter, outlook.order) or outlook.race,
        )
