"""What both GURPS systems remember about a figure."""

from hexboard.model import FigureId, Mark


class Shock(Mark, frozen=True, tag="gurps.shock"):
    """From one wound. Each wound's shock wears off by itself."""

    wound: int
    points: int
    doubled: bool = False  # then the limit to shock is doubled too

    keyed_by = ("wound",)


class Stunned(Mark, frozen=True, tag="gurps.stunned"):
    surprised: bool = False  # then it recovers by IQ, not HT


class Failing(Mark, frozen=True, tag="gurps.failing"):
    """It has no HP left, and rolls each second to stay conscious."""

    rolled: bool = False  # it has made the first of those rolls


class Dead(Mark, frozen=True, tag="gurps.dead"):
    lasting = True


class Crippled(Mark, frozen=True, tag="gurps.crippled"):
    location: str

    keyed_by = ("location",)
    lasting = True


class Aim(Mark, frozen=True, tag="gurps.aim"):
    """At `other`, or with none, at whoever it next shoots."""

    times: int


class Feinted(Mark, frozen=True, tag="gurps.feinted"):
    by: FigureId
    margin: int

    keyed_by = ("by",)


class Reloading(Mark, frozen=True, tag="gurps.reloading"):
    weapon: str
    readies: int  # done so far

    keyed_by = ("weapon",)
