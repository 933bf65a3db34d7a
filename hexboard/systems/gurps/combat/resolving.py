"""Handing each task and roll that the GURPS systems share to the module that deals with it."""

from hexboard.model import Draft, Reply, Task
from hexboard.systems.gurps.combat import blows, contests, wounds
from hexboard.systems.gurps.combat.rules import BlowRules

_RESUMERS = {blows.BLOW: blows.strike, wounds.CHECK: wounds.ask_check, contests.CONTEST: contests.open_contest}


def resume(draft: Draft, task: Task) -> None:
    _RESUMERS[task.kind](draft, task)


def answer(draft: Draft, rules: BlowRules, reply: Reply) -> None:
    if reply.question.task.kind == wounds.CHECK:
        wounds.answer_check(draft, reply)
    elif reply.question.task.kind == contests.CONTEST:
        contests.answer_contest(draft, reply)
    else:
        blows.answer(draft, rules, reply)
