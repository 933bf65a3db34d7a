"""Quick Contests between two figures: a feint, or noticing that someone is concentrating."""

from enum import StrEnum
from fractions import Fraction

from msgspec.structs import replace

from hexboard.model import Draft, FigureId, Reply, Roll, Task
from hexboard.systems.gurps.combat.marks import Feinted
from hexboard.systems.gurps.combat.success import margin
from hexboard.systems.kit.rolls import log_roll
from hexboard.systems.kit.targets import present


class About(StrEnum):
    FEINT = "feint"
    NOTICE = "notice"


class Contest(Task, frozen=True, tag="gurps.contest"):
    about: About
    challenger: FigureId
    opponent: FigureId
    challenge: Roll
    resistance: Roll
    until: Fraction | None = None  # when a feint wears off
    margin: int | None = None  # the challenger's, once it has rolled

    def resume(self, draft: Draft) -> None:
        if present(draft, self.challenger, self.opponent):
            verb = "feints at" if self.about is About.FEINT else "studies"
            prompt = f"{draft[self.challenger].name} {verb} {draft[self.opponent].name}"
            draft.ask(self.challenger, prompt, self, self.challenge)

    def answer(self, draft: Draft, reply: Reply) -> None:
        if present(draft, self.challenger, self.opponent):
            _rolled(draft, self, reply)


def _rolled(draft: Draft, contest: Contest, reply: Reply) -> None:
    challenger, opponent = draft[contest.challenger], draft[contest.opponent]
    if contest.margin is None:
        log_roll(draft, reply, reply.question.prompt)
        prompt = f"{opponent.name} resists {challenger.name}"
        draft.ask(opponent.id, prompt, replace(contest, margin=margin(reply)), contest.resistance)
        return
    won_by = contest.margin - margin(reply)
    if ruled := reply.answer.verdict:
        won_by = 0 if ruled.succeeds else max(1, won_by)
    if contest.about is About.NOTICE:
        text = f"{challenger.name} {'sees' if won_by > 0 else 'cannot tell'} that {opponent.name} is concentrating"
    elif won_by > 0:
        text = f"{opponent.name} is feinted: −{won_by} to defend"
        draft.mark(opponent.id, Feinted(challenger.id, won_by, until=contest.until))
    else:
        text = f"{opponent.name} is not fooled"
    log_roll(draft, reply, text, f". Margin {margin(reply)} to {contest.margin}")
