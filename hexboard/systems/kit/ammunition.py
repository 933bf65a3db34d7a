"""The shots left in a weapon."""

from hexboard.model import Figure, Mark


class Shots(Mark, frozen=True, tag="kit.shots"):
    weapon: str
    left: int

    keyed_by = ("weapon",)


def shots_in(figure: Figure, weapon: str, at_the_start: int) -> int:
    shots = figure.mark(Shots, weapon)
    return shots.left if shots else at_the_start
