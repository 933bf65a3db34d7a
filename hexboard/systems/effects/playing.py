"""Playing the tasks of effects, and the answers to their rolls."""

from hexboard.basics.errors import BadInput
from hexboard.model import Draft, Order, Reply, Tone
from hexboard.systems.effects import deeds, lifetimes
from hexboard.systems.effects.consequences import Consequences
from hexboard.systems.effects.marks import Affected
from hexboard.systems.effects.rolls import is_made, roll_for
from hexboard.systems.effects.tasks import (
    EffectTask,
    GivenWord,
    PutOn,
    PutOnArea,
    Recovery,
    RunOut,
    Save,
    Second,
    TakeOff,
)
from hexboard.systems.effects.word import EffectWord, to_put_on, to_take_off
from hexboard.systems.kit.rolls import log_roll, result, rolling


def take_word(system: Consequences, draft: Draft, order: Order) -> None:
    """Raises BadInput."""
    word = order.of(EffectWord)
    if word.remove:
        for name in to_take_off(draft.encounter, order):
            lifetimes.end(system, draft, order.figure, name)
        return
    name, rule = to_put_on(system, draft.encounter, word)
    if word.area:
        lifetimes.spread(system, draft, PutOnArea(word.area, name, rule, order.target, word.begun))
    else:
        _put_on(system, draft, PutOn(order.figure, name, rule, order.target, rolls=order.rolls, begun=word.begun))


def resume(system: Consequences, draft: Draft, task: EffectTask) -> None:
    figures = draft.encounter.figures
    match task:
        case PutOn() if task.figure in figures:
            _put_on(system, draft, task)
        case PutOnArea():
            lifetimes.spread(system, draft, task)
        case TakeOff() | RunOut() if task.figure in figures:
            lifetimes.end(system, draft, task.figure, task.name, runs_out=isinstance(task, RunOut))
        case Second() if task.figure in figures and (mark := draft[task.figure].mark(Affected, task.name)):
            if mark.rule.until_roll and mark.until is not None:
                draft.put_off(Save(task.figure, task.name))
            if mark.rule.each_second and not system.body.is_past_help(draft[task.figure]):
                deeds.act(system, draft, task.figure, mark.name, mark.rule, mark.source)
        case Save() if task.figure in figures and (mark := draft[task.figure].mark(Affected, task.name)):
            if not draft[task.figure].down:
                _ask(system, draft, task, mark.rule.until_roll, "throw off")
        case GivenWord(order) if order.figure in figures:
            try:
                take_word(system, draft, order)
            except BadInput as error:
                draft.log(draft[order.figure], f"The GM's word is refused: {error}", tone=Tone.REFUSAL)


def answer(system: Consequences, draft: Draft, task: EffectTask, reply: Reply) -> None:
    who = draft[reply.question.figure].name
    match task:
        case PutOn():
            resists = is_made(system.inspector, reply)
            log_roll(draft, reply, f"{who} {'resists' if resists else 'fails to resist'} {_told(task, draft)}")
            if not resists:
                lifetimes.take_hold(system, draft, task)
        case Save():
            free = is_made(system.inspector, reply)
            log_roll(draft, reply, f"{who} {'throws off' if free else 'fails to throw off'} {_told(task, draft)}")
            if free:
                lifetimes.end(system, draft, task.figure, task.name)
        case Recovery():
            log_roll(draft, reply, f"{who} rolls {result(reply)} to {task.key}")
            deeds.recover(system, draft, task, result(reply))


def _put_on(system: Consequences, draft: Draft, task: PutOn) -> None:
    if task.area is not None and task.area not in draft.encounter.markers:
        return
    resist = "" if task.begun else task.rule.resist
    if resist and draft.rehearsal:
        return
    if not _ask(system, draft, task, resist, "resist"):
        lifetimes.take_hold(system, draft, task)


def _ask(system: Consequences, draft: Draft, task: PutOn | Save, written: str, purpose: str) -> bool:
    """False if there is no roll to make."""
    figure = draft[task.figure]
    if not written or not rolling(draft, figure):
        return False
    roll = roll_for(system.inspector, draft.encounter, figure, written)
    if roll is None:
        draft.log(figure, f"{figure.name} has no {written} with which to {purpose} {_told(task, draft)}")
    else:
        draft.ask(figure.id, f"{figure.name}: roll {written} to {purpose} {_told(task, draft)}", task, roll)
    return roll is not None


def _told(task: PutOn | Save, draft: Draft) -> str:
    """The players see the roll being called for, but not what a secret effect is."""
    holder = task if isinstance(task, PutOn) else draft[task.figure].mark(Affected, task.name)
    return "something" if holder is None or holder.rule.secret else task.name
