"""Tasks whose rolls an order may have settled beforehand."""

from hexboard.model.questions import Question, Task
from hexboard.model.totals import NO_TOTALS, Totals


class OrderedTask(Task, frozen=True, kw_only=True):
    """Its attack, defence and damage rolls are answered from `rolls`, where that has a total."""

    rolls: Totals = NO_TOTALS


def given_total(question: Question) -> int | None:
    task = question.task
    return getattr(task.rolls, question.kind, None) if isinstance(task, OrderedTask) else None
