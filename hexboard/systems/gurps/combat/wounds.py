"""Injury and Fatigue, and what follows from them: shock, stun, unconsciousness and death."""

import math
from fractions import Fraction

from msgspec import Struct

from hexboard.basics.codec import decode
from hexboard.model import Draft, Figure, FigureId, Mark, Posture, Reply, Task, Tone
from hexboard.model.figure_events import Changed
from hexboard.systems.gurps.combat.rules import BlowRules
from hexboard.systems.gurps.combat.sheet import stats_of
from hexboard.systems.gurps.combat.success import against, verdict
from hexboard.systems.kit.rolls import log_roll, rolling

# Saves hold all of these names, so they are permanent.
SHOCK, STUNNED, FAILING, DEAD, AIM = "shock", "stunned", "no-hp-left", "dead", "aim"  # marks
SURPRISE = "surprise"  # the word on a stun that IQ throws off
CHECK = "health-check"  # a kind of task, and of question
_DEATH, _MAJOR_WOUND = "death", "major-wound"

_PROMPTS = {
    _DEATH: "roll HT or die",
    _MAJOR_WOUND: "roll HT or fall stunned",
    FAILING: "roll HT or pass out",
    STUNNED: "roll HT to recover",
    SURPRISE: "roll IQ to recover",
}


class Check(Struct, frozen=True):
    figure: FigureId
    of: str  # a key of _PROMPTS


def is_stunned(figure: Figure) -> bool:
    return figure.mark(STUNNED) is not None


def shock(rules: BlowRules, figure: Figure) -> int:
    return -min(rules.most_shock, sum(mark.value for mark in figure.marks_named(SHOCK)))


def weaknesses(rules: BlowRules, figure: Figure) -> list[str]:
    """Each of these halves Move and Dodge."""
    stats = stats_of(figure)
    pools = (("reeling", figure.injury, stats.hp), ("tired", figure.fatigue, stats.fp))
    return [name for name, lost, full in pools if lost and full and full - lost < full * rules.reeling]


def halved(rules: BlowRules, figure: Figure, score: Fraction) -> Fraction:
    for _ in weaknesses(rules, figure):
        score = min(score, Fraction(math.ceil(score / 2)))
    return score


def conditions(rules: BlowRules, figure: Figure) -> list[str]:
    if figure.down:
        return [DEAD if figure.mark(DEAD) else "unconscious"]
    stun, pain = figure.mark(STUNNED), shock(rules, figure)
    return [
        *(["surprised" if stun.word == SURPRISE else STUNNED] if stun else []),
        *([f"shock −{-pain}"] if pain else []),
        *weaknesses(rules, figure),
    ]


def wound(draft: Draft, rules: BlowRules, victim: FigureId, injury: int) -> None:
    figure = draft[victim]
    hp = stats_of(figure).hp
    draft.emit(Changed(victim, injury=figure.injury + injury))
    draft.unmark(victim, AIM)
    if pain := injury // max(1, hp // rules.shock_hp):
        ref = 1 + max((mark.ref for mark in figure.marks_named(SHOCK)), default=0)
        draft.mark(victim, Mark(SHOCK, ref, pain, until=draft.now + rules.shock_lasts))
    review(draft, rules, victim)
    # The last task is done first, so life is settled before the fall.
    if injury > hp * rules.major_wound:
        draft.put_off(CHECK, Check(victim, _MAJOR_WOUND))
    for multiple in range(1, rules.certain_death):
        if figure.injury < hp * (multiple + 1) <= figure.injury + injury:
            draft.put_off(CHECK, Check(victim, _DEATH))


def tire(draft: Draft, rules: BlowRules, tiring: FigureId, points: int, why: str) -> None:
    figure = draft[tiring]
    draft.emit(Changed(tiring, fatigue=figure.fatigue + points))
    draft.log(figure, f"{figure.name} loses {points} FP", why, Tone.HARM)
    review(draft, rules, tiring)


def review(draft: Draft, rules: BlowRules, figure_id: FigureId) -> None:
    """Apply the thresholds that need no roll."""
    figure = draft[figure_id]
    stats = stats_of(figure)
    if figure.injury >= stats.hp * (rules.certain_death + 1):
        fell(draft, figure_id, dead=True)
    elif stats.fp and figure.fatigue >= 2 * stats.fp:
        fell(draft, figure_id, dead=False)
    elif figure.injury < stats.hp:
        draft.unmark(figure_id, FAILING)
    elif not figure.down and not figure.mark(FAILING):
        draft.mark(figure_id, Mark(FAILING, until=draft.now + 1))


def fell(draft: Draft, figure_id: FigureId, *, dead: bool) -> None:
    figure = draft[figure_id]
    if figure.mark(DEAD) or (figure.down and not dead):
        return
    draft.emit(Changed(figure_id, down=True, posture=Posture.LYING, watch=None))
    for name in (STUNNED, FAILING, AIM):
        draft.unmark(figure_id, name)
    if dead:
        draft.mark(figure_id, Mark(DEAD))
    draft.log(figure, f"{figure.name} {'dies' if dead else 'passes out'}", tone=Tone.HARM)


def revive(draft: Draft, rules: BlowRules, figure_id: FigureId) -> None:
    """The GM's word ends stun, unconsciousness or death, though wounds past all hope still tell."""
    for name in (STUNNED, DEAD):
        draft.unmark(figure_id, name)
    draft.emit(Changed(figure_id, down=False))
    review(draft, rules, figure_id)


def stun(draft: Draft, figure_id: FigureId, cause: str = "") -> None:
    draft.mark(figure_id, Mark(STUNNED, word=cause, until=draft.now + 1))


def expire(draft: Draft, figure_id: FigureId, mark: Mark) -> None:
    """A mark's time has come. Most just end; stun and failing health are rolled for each second."""
    figure = draft[figure_id]
    if mark.name in (STUNNED, FAILING) and rolling(draft, figure):
        draft.mark(figure_id, Mark(mark.name, word=mark.word, until=draft.now + 1))
        draft.put_off(CHECK, Check(figure_id, mark.word or mark.name))
    else:
        draft.unmark(figure_id, mark.name, mark.ref)
        if mark.name == STUNNED:
            draft.log(figure, f"{figure.name} recovers")


def ask_check(draft: Draft, task: Task) -> None:
    check = decode(task.facts, Check)
    figure = draft.encounter.figure(check.figure)
    if figure is None or figure.mark(DEAD) or (figure.down and check.of != _DEATH):
        return
    stats = stats_of(figure)
    roll = against("IQ", stats.iq) if check.of == SURPRISE else against("HT", stats.ht)
    draft.ask(figure.id, f"{figure.name}: {_PROMPTS[check.of]}", CHECK, check, roll)


def answer_check(draft: Draft, reply: Reply) -> None:
    check = decode(reply.question.task.facts, Check)
    name, made = draft[check.figure].name, verdict(reply).succeeds
    if check.of in (STUNNED, SURPRISE):
        log_roll(draft, reply, f"{name} {'recovers' if made else 'is still stunned'}")
        if made:
            draft.unmark(check.figure, STUNNED)
    elif check.of == _MAJOR_WOUND:
        log_roll(draft, reply, f"{name} {'bears a major wound' if made else 'falls stunned'}")
        if not made:
            draft.emit(Changed(check.figure, posture=Posture.LYING))
            stun(draft, check.figure)
    else:
        what = "alive" if check.of == _DEATH else "conscious"
        log_roll(draft, reply, f"{name} {'stays' if made else 'fails to stay'} {what}")
        if not made:
            fell(draft, check.figure, dead=check.of == _DEATH)
