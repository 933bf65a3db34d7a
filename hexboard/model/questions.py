"""What is half resolved. These are plain records, so a fight can be saved or undone in the middle of a blow."""

from enum import StrEnum

from msgspec import Raw, Struct

from hexboard.dice import Dice
from hexboard.model.orders import FigureId

NO_FACTS = Raw(b"null")


class Task(Struct, frozen=True):
    """Work that the rule system has put off until the open questions are answered."""

    kind: str
    facts: Raw = NO_FACTS  # a record of the system's own


class Modifier(Struct, frozen=True, array_like=True):
    reason: str
    value: int


class Roll(Struct, frozen=True, omit_defaults=True):
    dice: Dice
    score: Modifier | None = None  # what it is rolled against; None for damage and the like
    modifiers: tuple[Modifier, ...] = ()
    high: bool = False  # the dice must reach the target, rather than stay within it

    @property
    def adjustment(self) -> int:
        return sum(modifier.value for modifier in self.modifiers)

    @property
    def target(self) -> int:
        return (self.score.value if self.score else 0) + (-self.adjustment if self.high else self.adjustment)


class Question(Struct, frozen=True, omit_defaults=True):
    """A roll to be made or, with no roll, a choice. The system lists the choices afresh as things change."""

    id: int
    figure: FigureId
    prompt: str
    task: Task
    roll: Roll | None = None
    for_gm: bool = False  # asked even of a side that answers by itself


class Verdict(StrEnum):
    CRITICAL = "critical success"
    SUCCESS = "success"
    FAILURE = "failure"
    FUMBLE = "critical failure"

    @property
    def succeeds(self) -> bool:
        return self in (Verdict.CRITICAL, Verdict.SUCCESS)


class Answer(Struct, frozen=True):
    """With neither choice nor total it means "roll it for me", or "take the first choice"."""

    question: int
    choice: str | None = None
    total: int | None = None
    modifier: int = 0
    verdict: Verdict | None = None  # the GM's word, whatever the dice say
    note: str = ""


class Reply(Struct, frozen=True):
    """An answer as the rule system gets it: checked, and with the dice rolled."""

    question: Question  # its roll includes the GM's modifier
    answer: Answer
    total: int = 0
    faces: tuple[int, ...] = ()  # none if the total was typed

    @property
    def roll(self) -> Roll:
        assert self.question.roll is not None
        return self.question.roll

    @property
    def overridden(self) -> bool:
        return bool(self.answer.modifier or self.answer.verdict or self.answer.note or self.question.for_gm)
