"""Quick Contests between two figures: a feint, or noticing that someone is concentrating."""

from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from hexboard.basics.codec import decode
from hexboard.model import Draft, FigureId, Mark, Reply, Roll, Task
from hexboard.systems.gurps.combat.success import margin
from hexboard.systems.kit.rolls import log_roll
from hexboard.systems.kit.targets import present

CONTEST = "contest"  # a kind of task, and of question
FEINT, NOTICE = "feint", "notice"
FEINTED = "feinted"  # a mark; ref: the one who feinted; value: the margin


class Contest(Struct, frozen=True, omit_defaults=True):
    about: str
    challenger: FigureId
    opponent: FigureId
    challenge: Roll
    resistance: Roll
    until: Fraction | None = None  # when a feint wears off
    margin: int | None = None  # the challenger's, once it has rolled


def open_contest(draft: Draft, task: Task) -> None:
    contest = decode(task.facts, Contest)
    if present(draft, contest.challenger, contest.opponent):
        verb = "feints at" if contest.about == FEINT else "studies"
        prompt = f"{draft[contest.challenger].name} {verb} {draft[contest.opponent].name}"
        draft.ask(contest.challenger, prompt, CONTEST, contest, contest.challenge)


def answer_contest(draft: Draft, reply: Reply) -> None:
    contest = decode(reply.question.task.facts, Contest)
    if not present(draft, contest.challenger, contest.opponent):
        return
    challenger, opponent = draft[contest.challenger], draft[contest.opponent]
    if contest.margin is None:
        log_roll(draft, reply, reply.question.prompt)
        prompt = f"{opponent.name} resists {challenger.name}"
        draft.ask(opponent.id, prompt, CONTEST, replace(contest, margin=margin(reply)), contest.resistance)
        return
    won_by = contest.margin - margin(reply)
    if ruled := reply.answer.verdict:
        won_by = 0 if ruled.succeeds else max(1, won_by)
    if contest.about == NOTICE:
        text = f"{challenger.name} {'sees' if won_by > 0 else 'cannot tell'} that {opponent.name} is concentrating"
    elif won_by > 0:
        text = f"{opponent.name} is feinted: −{won_by} to defend"
        draft.mark(opponent.id, Mark(FEINTED, challenger.id, won_by, until=contest.until))
    else:
        text = f"{opponent.name} is not fooled"
    log_roll(draft, reply, text, f". Margin {margin(reply)} to {contest.margin}")
