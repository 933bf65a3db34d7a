"""Bots at the table: they give orders and answer questions through the engine, as the GM does."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from itertools import islice

from msgspec.structs import replace

from hexboard import engine
from hexboard.basics.errors import Refusal
from hexboard.engine.wall_edits import toggle_door
from hexboard.model import Draft, Encounter, Figure, FigureId, Mark, Order, Plan
from hexboard.model.figures import Tactic
from hexboard.model.orders import ABORT, MOVE
from hexboard.playtest import answering
from hexboard.playtest.deciding import Idea, Mind, Mood
from hexboard.playtest.senses import sees
from hexboard.playtest.tactics import tactic_of
from hexboard.systems import declaration_of, plans, system_of
from hexboard.systems.crowds import yards_between

_WHY, _AT_DOOR = "bot why", "bot at door"
_SECOND_THOUGHTS = 4  # in one instant, after which it waits


def sides_standing(encounter: Encounter) -> set[str]:
    """A figure with no side is a side of its own."""
    return {figure.side or figure.name for figure in encounter.figures.values() if not figure.down}


def is_at_a_loss(figure: Figure) -> bool:
    return _mood(figure) == Mood.AT_A_LOSS


class Bots:
    """Plays some of the figures for one run of the clock."""

    def __init__(self, draft: Draft, figures: set[FigureId]) -> None:
        self._draft, self._figures = draft, figures
        self._system = system_of(draft.encounter)
        self._takes_turns = declaration_of(draft.encounter).takes_turns
        self._instant = draft.now
        self._tries: Counter[FigureId] = Counter()
        self._scene: object = None
        self._overtaken: list[Plan] = []

    def run(self, until: Fraction, stop_if: Callable[[Encounter], bool]) -> None:
        """To `until`, to a question that is not theirs, or until `stop_if` holds."""
        draft, stopped = self._draft, False

        def pause_if(encounter: Encounter) -> bool:
            nonlocal stopped
            stopped = stop_if(encounter)
            return stopped or self._have_second_thoughts(encounter) or bool(self._idle(encounter))

        with self._choosing_their_defences():
            self._end_standing_orders()
            self._have_second_thoughts(draft.encounter)
            while self.answer() and self._give_orders():
                stop = engine.advance(draft, until, pause_if)
                if stop is engine.Stop.QUESTION and self.answer():
                    pause_if(draft.encounter)
                if stopped or stop is engine.Stop.TIME:
                    return

    def answer(self) -> bool:
        """Answer their own questions. Says whether that leaves none open."""
        draft = self._draft
        while question := next((each for each in draft.encounter.questions if each.figure in self._figures), None):
            answering.answer(draft, question)
        return not draft.encounter.questions

    @contextmanager
    def _choosing_their_defences(self) -> Iterator[None]:
        """The engine answers for anyone who is not asked."""
        draft, encounter = self._draft, self._draft.encounter
        draft.attended = {
            each.id for each in self._mine(encounter) if answering.has_no_standing_answer(encounter, each)
        }
        yield
        draft.attended = ()

    def _end_standing_orders(self) -> None:
        for figure in self._mine(self._draft.encounter):
            for plan in figure.plans:
                if plan.order.repeat:
                    plans.reorder(self._draft, plan, replace(plan.order, repeat=False, standing=False))

    def _mine(self, encounter: Encounter) -> list[Figure]:
        return [figure for key, figure in encounter.figures.items() if key in self._figures and not figure.down]

    # Orders

    def _idle(self, encounter: Encounter) -> list[FigureId]:
        idle = [key for key in self._system.needs_orders(encounter) if key in self._figures]
        if idle and encounter.now == self._instant:
            return [key for key in idle if self._tries[key] <= _SECOND_THOUGHTS]
        return idle

    def _give_orders(self) -> bool:
        """Says whether the clock may go on."""
        draft = self._draft
        if len(sides_standing(draft.encounter)) < 2:
            return True
        if draft.now != self._instant:
            self._instant, self._tries = draft.now, Counter()
        while self._overtaken:
            plan = self._overtaken.pop()
            self._try(Order(plan.order.figure, ABORT, plan=plan.id))
        on_hold = [] if self._takes_turns else [f.id for f in self._mine(draft.encounter) if f.watch is not None]
        for key in (*self._idle(draft.encounter), *on_hold):
            self._think(key)
            if not self.answer():
                return False
        return True

    def _think(self, key: FigureId) -> None:
        """An order that came to nothing at once is not given again: the next idea has its turn."""
        self._open_door(self._draft[key])
        tries, mind = self._tries[key], Mind(self._draft, self._draft[key])
        self._tries[key] += 1
        ideas = islice(mind.ideas(), tries, None) if tries < _SECOND_THOUGHTS else ()
        if not any(self._try(idea.order, idea) for idea in ideas):
            idea = mind.pause("waits for a better moment")
            self._try(idea.order, idea)

    def _try(self, order: Order, idea: Idea | None = None) -> bool:
        draft = self._draft
        before, count = draft.encounter, len(draft.events)
        try:
            if idea:
                self._explain(draft[order.figure], idea)
            engine.give(draft, order)
        except Refusal:
            draft.encounter = before
            del draft.events[count:]
            return False
        return True

    def _explain(self, figure: Figure, idea: Idea) -> None:
        """The log says why only when the reason changes."""
        draft, why = self._draft, Mark(_WHY, value=int(idea.mood), word=idea.why)
        if figure.mark(_WHY) != why:
            draft.mark(figure.id, why)
            draft.log(figure, f"{figure.name} {idea.why}", f"Played by the {tactic_of(draft.encounter, figure)} bot")
        if idea.door:
            draft.mark(figure.id, Mark(_AT_DOOR, value=idea.door.id, at=figure.at))

    def _open_door(self, figure: Figure) -> None:
        draft = self._draft
        if mark := figure.mark(_AT_DOOR):
            draft.unmark(figure.id, _AT_DOOR)
            door = next((wall for wall in draft.encounter.board.walls if wall.id == mark.value), None)
            if door and door.is_door and not door.open and mark.at == figure.at:
                engine.edit(draft, toggle_door(draft.encounter, door))

    # Changing their minds

    def _have_second_thoughts(self, encounter: Encounter) -> bool:
        """Looks only when someone has moved or fallen, and only if there can be anything new to see."""
        if len(encounter.figures) <= 2 and not encounter.board.walls and self._scene:
            return False
        scene = id(encounter.board), [(each.pose.at, each.down, each.hidden) for each in encounter.figures.values()]
        if scene != self._scene:
            self._scene = scene
            self._overtaken = [plan for figure in self._mine(encounter) if (plan := _overtaken(encounter, figure))]
        return bool(self._overtaken) and len(sides_standing(encounter)) > 1


def _overtaken(encounter: Encounter, figure: Figure) -> Plan | None:
    """Its plan, if it has found a foe, lost the one that it was after, or been met by another on the way."""
    if not figure.plans or tactic_of(encounter, figure) is Tactic.RANDOM:
        return None
    foes = (other for other in encounter.figures.values() if other.is_foe_of(figure) and not other.down)
    first = figure.plans[0]
    if first.order.do == MOVE and _mood(figure) == Mood.SEARCHING:
        return first if any(sees(encounter, figure, foe) for foe in foes) else None
    last = figure.plans[-1]
    if (target := encounter.figure(last.order.target)) is None or target.down:
        return None
    if not sees(encounter, figure, target):
        return last
    on_the_way = first.destination is not None and yards_between(figure, target) > 2
    met = on_the_way and any(figure.at.distance(foe.at) <= 1 and sees(encounter, figure, foe) for foe in foes)
    return last if met else None


def _mood(figure: Figure) -> int:
    mark = figure.mark(_WHY)
    return mark.value if mark else Mood.BUSY
