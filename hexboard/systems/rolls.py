"""Writing a roll into the log, so that a doubting player can check it."""

from hexboard.basics.exact import signed
from hexboard.model import Draft, Reply, Roll, Tone


def working(roll: Roll) -> str:
    """Such as "Broadsword 13, kneeling −2"."""
    score = [f"{roll.score.reason} {roll.score.value}"] if roll.score else [str(roll.dice)]
    return ", ".join([*score, *(f"{each.reason} {signed(each.value)}" for each in roll.modifiers)])


def aim(roll: Roll) -> str:
    """What follows the dice, as in "3d against 12"."""
    return "" if not roll.score else f" for {roll.target} or more" if roll.high else f" against {roll.target}"


def log_roll(draft: Draft, reply: Reply, text: str, then: str = "", tone: Tone = Tone.ROLL) -> None:
    roll = reply.roll
    faces = f" [{' '.join(map(str, reply.faces))}]" if 0 < len(reply.faces) <= 12 else ""
    detail = f"rolled {reply.total}{faces}{aim(roll)}: {working(roll)}{then}"
    if reply.overridden:
        ruling = f" as a {reply.answer.verdict}" if reply.answer.verdict else ""
        detail += f". Overridden by the GM{ruling}" + (f": {reply.answer.note}" if reply.answer.note else "")
        tone = Tone.OVERRIDE
    figure = draft.encounter.figure(reply.question.figure)
    draft.log(figure, text, detail, tone, question=reply.question.id)
