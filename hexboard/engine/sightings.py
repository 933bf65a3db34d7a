"""Recording what the players see, at the instant when they see it, so that undo and scrubbing need nothing more."""

from collections.abc import Iterable, Sequence

from hexboard.model import Draft, Encounter, Figure, Patch
from hexboard.model.events import ClockSet, Event
from hexboard.model.figure_events import Placed
from hexboard.model.fog_events import Explored, FogReset, FogSet, Sighted
from hexboard.model.map_events import Resized
from hexboard.sight import eyes_of, figures_seen, ground_seen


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
    covered = encounter.fog.on or encounter.board.lighting.has_darkness
    return covered or any(figure.hidden for figure in encounter.figures.values())


class _Lookout:
    def __init__(self, start: Encounter) -> None:
        self.draft = Draft(start)
        self._kept: dict[str, set[Patch]] = {}  # by side, the looks that it has had before

    def watch(self, event: Event) -> None:
        if isinstance(event, ClockSet):
            self.take_stock()
        self.draft.emit(event)
        if isinstance(event, FogReset | Resized):
            self._kept = {}
        elif isinstance(event, Placed) and self.draft[event.figure].side in self.draft.encounter.fog.players:
            self._look([self.draft[event.figure]])  # some systems take a whole move at one instant

    def take_stock(self) -> None:
        encounter = self.draft.encounter
        self._look(eyes_of(encounter))
        seen, is_lost = figures_seen(encounter), encounter.knowledge.is_lost
        self.draft.emit(*(Sighted(key, key in seen) for key in encounter.figures if is_lost(key) == (key in seen)))

    def _look(self, eyes: Iterable[Figure]) -> None:
        encounter = self.draft.encounter
        for eye in eyes if encounter.fog.on else ():
            if (side := eye.side) not in self._kept:
                self._kept[side] = set(encounter.knowledge.explored.get(side, ()))
            for look in ground_seen(encounter, eye):
                if look not in self._kept[side]:
                    self._kept[side].add(look)
                    self.draft.emit(Explored(side, look))
