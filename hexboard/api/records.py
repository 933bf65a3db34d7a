"""What the public API hands out. Fields may be added; none is renamed or removed."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

Place = tuple[int, int]  # column and row, from (1, 1)


@dataclass(frozen=True, kw_only=True)
class RouteStep:
    kind: str
    at: Place
    facing: str
    cost: Fraction


@dataclass(frozen=True, kw_only=True)
class Route:
    cost: Fraction
    steps: tuple[RouteStep, ...]


@dataclass(frozen=True, kw_only=True)
class Action:
    """One order on the timeline. `end` is None while it is pending, and `start` too until it begins."""

    figure: str
    action: str
    start: Fraction | None
    end: Fraction | None
    cost: Fraction
    outcome: str
    turn: int | None  # the Turn or round in which it ends, from 1


@dataclass(frozen=True, kw_only=True)
class FigureState:
    name: str
    side: str
    at: Place
    facing: str
    posture: str
    hp: int
    fatigue: int
    conditions: tuple[str, ...]
    details: Mapping[str, object]  # the rule system's own, as in the JSON of `play`


@dataclass(frozen=True, kw_only=True)
class Odds:
    """Of one attack, exactly. Where successes are counted, a score is a number of dice."""

    score: int  # the number to roll against, after every modifier
    defence: int | None  # the best score that the target could defend at without a retreat
    wounds: Fraction  # the chance of any injury
    mean_injury: Fraction  # of one attempt, misses counted
    working: tuple[tuple[str, int], ...]  # the score that it starts from, and each modifier, by name


@dataclass(frozen=True, kw_only=True)
class LogLine:
    time: Fraction
    text: str
    detail: str  # the working of a roll
    secret: bool  # from the players
