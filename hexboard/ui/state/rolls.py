"""The rolls of real dice: the one that is open, those that are coming, and the totals typed for them."""

from collections.abc import Callable, Sequence
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from hexboard.basics.errors import BadInput
from hexboard.dice import Dice
from hexboard.engine import Table
from hexboard.engine.clock import check_total
from hexboard.engine.coming_rolls import ComingRoll, RollKey, coming_rolls, key_of
from hexboard.model import Draft, Encounter, Question, RollKind
from hexboard.ui.state import early_totals
from hexboard.ui.state.early_totals import Total, Totals

MOST_LISTED = 3


class Typed(Struct, frozen=True):
    """What is typed for one roll. With no total, the dice are rolled for the player."""

    total: int | None = None
    modifier: int = 0


class Rolls:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._by_commit: dict[int, Totals] = {}  # so that an undo brings back the totals that it had used
        self._listed: tuple[Encounter, list[ComingRoll]] | None = None

    @property
    def totals(self) -> Totals:
        return self._by_commit.get(self._table.history.head, Totals())

    @totals.setter
    def totals(self, totals: Totals) -> None:
        self._by_commit[self._table.history.head] = totals

    @property
    def open(self) -> ComingRoll | None:
        return self._list()[0] if self._is_open else None

    @property
    def coming(self) -> list[ComingRoll]:
        """The next few after the open one. They are looked for only while the table is rolling."""
        return self._list()[1:] if self._is_open else []

    def typed_for(self, coming: ComingRoll) -> list[Total]:
        return [total for key in _keys_of(coming) if (total := self.totals.kept_for(key))]

    def type_early(self, coming: ComingRoll, typed: Sequence[Typed]) -> None:
        """Keep its total, and after an attack's its damage, in place of any typed before. May raise BadInput."""
        totals = _totals_for(coming, typed)
        self.totals = self.totals.without(*_keys_of(coming)).plus(*totals)

    def with_answer(self, question: Question, typed: Typed, damage: Typed | None) -> Totals:
        """The totals once this question is answered: its own is noted, and damage typed with it is kept."""
        totals = self.totals
        if question.roll and typed.total is not None:
            own = Total(key_of(question, self._attack), question.roll.dice, typed.total, typed.modifier)
            totals = totals.noting(own, self._table.encounter.now)
        if damage and self.open:
            total = _totals_for(self.open, [typed, damage])[-1]
            others = (each for each in totals.kept if not (each.begun and each.key == total.key))
            totals = replace(totals, kept=(*others, replace(total, begun=True)))
        return totals

    def use(self, totals: Totals, draft: Draft, play_on: Callable[[Encounter], None]) -> tuple[Totals, list[Total]]:
        """See `early_totals.use`. The draft must not be committed yet."""
        return early_totals.use(totals, draft, self._attack, play_on) if totals.kept else (totals, [])

    @property
    def _is_open(self) -> bool:
        return any(each.roll for each in self._table.encounter.questions)

    @property
    def _attack(self) -> Question | None:
        """The attack roll of the blow that is being resolved."""
        asked = self._table.history.asked(since=self._table.encounter.now)
        return next((each for each in asked if each.kind is RollKind.ATTACK), None)

    def _list(self) -> list[ComingRoll]:
        encounter = self._table.encounter
        if self._listed is None or self._listed[0] is not encounter:
            self._listed = encounter, list(islice(coming_rolls(encounter, attack=self._attack), 1 + MOST_LISTED))
        return self._listed[1]


def _keys_of(coming: ComingRoll) -> list[RollKey]:
    return [coming.key, replace(coming.key, kind=RollKind.DAMAGE)] if coming.damage else [coming.key]


def _totals_for(coming: ComingRoll, typed: Sequence[Typed]) -> list[Total]:
    rolls = [coming.roll, coming.damage] if coming.damage else [coming.roll]
    if len(typed) > len(rolls):
        raise BadInput("no damage roll follows this one: type one total")
    totals = []
    for key, roll, each in zip(_keys_of(coming), rolls, typed, strict=False):
        totals.append(Total(key, roll.dice, _within(roll.dice, each.total), each.modifier))
    return totals


def _within(dice: Dice, total: int | None) -> int:
    if total is None:
        raise BadInput("a bonus needs a total before it, as in 9+2")
    check_total(dice, total)
    return total
