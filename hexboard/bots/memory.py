"""What a bot remembers. It is kept in marks on its figure, so that it is undone and saved with everything else."""

from enum import IntEnum

from hexboard.model import Figure

WHY = "bot-why"  # the reason last logged, and its mood
AT_DOOR = "bot-at-door"  # value: the door that it is paying to open
WAITED, SIDLED = "bot-waited", "bot-sidled"
LAST_SEEN = "bot-last-saw"  # at: a foe; value: from how many hexes away
SEARCHED = "bot-searched"  # value: its sweeps; word: a bit for each spot that it has seen in this one


class Mood(IntEnum):
    BUSY = 0
    SEARCHING = 1  # it will think again as soon as it sees a foe
    AT_A_LOSS = 2


def mood_of(figure: Figure) -> int:
    mark = figure.mark(WHY)
    return mark.value if mark else Mood.BUSY
