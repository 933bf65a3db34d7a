"""Dice that keep two versions of a run in step."""

from collections import Counter

from hexboard.basics.records import tag_of
from hexboard.dice import Dice
from hexboard.model import Draft, Encounter, Question
from hexboard.model.questions import RollKind


class PairedDraft(Draft):
    """Each figure has a stream of dice for each kind of roll.

    Its third attack is then the same roll in every version, however many defences or knockdowns came before it.
    """

    def __init__(self, encounter: Encounter) -> None:
        super().__init__(encounter)
        self._made: Counter[str] = Counter()

    def roll(self, dice: Dice, question: Question | None = None) -> tuple[int, ...]:
        if question is None:
            return super().roll(dice)
        kind = tag_of(type(question.task)) if question.kind is RollKind.OTHER else question.kind
        stream = f"{kind} {self[question.figure].name}"
        self._made[stream] += 1
        return dice.faces(self.encounter.settings.seed, self._made[stream], stream)
