"""Recording what the players see, at the instant when they see it, so that undo and scrubbing need nothing more."""

from collections.abc import Iterable, Sequence

from hexboard.geometry import Hex
from hexboard.model import Draft, Encounter, Patch
from hexboard.model.events import ClockSet, Event
from hexboard.model.figure_events import Placed
from hexboard.model.fog_events import Explored, FogReset, FogSet, Sighted
from hexboard.sight import area_of, eyes_of, field_of_view, figures_seen, patches_of

_WORTH_KEEPING = 0.01  # square hex widths of new ground


def with_sightings(start: Encounter, draft: Draft) -> Sequence[Event]:
    """The events that led from `start` to the draft, with what came into sight put in among them."""
    fog_was_set = any(isinstance(event, FogSet) for event in draft.events)
    if not (fog_was_set or _has_secrets(start) or _has_secrets(draft.encounter)):
        return draft.events
    lookout = _Lookout(start)
    for event in draft.events:
        lookout.watch(event)
    lookout.take_stock()
    return lookout.draft.events


def _has_secrets(encounter: Encounter) -> bool:
    return encounter.fog.on or any(figure.hidden for figure in encounter.figures.values())


class _Lookout:
    def __init__(self, start: Encounter) -> None:
        self.draft = Draft(start)
        self._grounds = _grounds(start)
        self._looked = set(eyes_of(start))
        self._glimpses: dict[str, tuple[Patch, ...]] = {}  # by side, at this instant

    def watch(self, event: Event) -> None:
        if isinstance(event, ClockSet):
            self.take_stock()
        self.draft.emit(event)
        if isinstance(event, FogReset):
            self._looked = set()
        elif isinstance(event, Placed) and (side := self.draft[event.figure].side) in self.draft.encounter.fog.players:
            self._look([(side, event.pose.at)])  # some systems take a whole move at one instant

    def take_stock(self) -> None:
        encounter = self.draft.encounter
        self._look(eyes_of(encounter))
        for side, fresh in self._glimpses.items():
            old = encounter.knowledge.explored.get(side, ())
            if area_of(old).area + _WORTH_KEEPING < area_of(old + fresh).area:
                self.draft.emit(Explored(side, fresh))
        self._glimpses = {}
        seen, is_lost = figures_seen(encounter), encounter.knowledge.is_lost
        self.draft.emit(*(Sighted(key, key in seen) for key in encounter.figures if is_lost(key) == (key in seen)))

    def _look(self, eyes: Iterable[tuple[str, Hex]]) -> None:
        encounter = self.draft.encounter
        if self._grounds != _grounds(encounter):
            self._grounds, self._looked = _grounds(encounter), set()
        for side, at in eyes:
            if encounter.fog.on and (side, at) not in self._looked:
                self._looked.add((side, at))
                field = field_of_view(encounter.board, at, encounter.fog.sight)
                self._glimpses[side] = self._glimpses.get(side, ()) + patches_of(field)


def _grounds(encounter: Encounter) -> tuple[object, ...]:
    """All that a look from one hex depends on."""
    return encounter.fog, encounter.board.walls, encounter.board.bounds()
