"""Figures and sides."""

from __future__ import annotations

from collections.abc import Iterator
from enum import StrEnum
from fractions import Fraction

from msgspec import Struct

from hexboard.basics.exact import ZERO
from hexboard.geometry import Direction, Hex
from hexboard.model.orders import MOVE, FigureId, Plan, Pose, Posture


class DiceMode(StrEnum):
    AUTO = "auto"
    TYPED = "typed"
    OFF = "off"


class Defence(StrEnum):
    """The standing answer to an attack."""

    ASK = "ask"
    BEST = "best"
    NONE = "none"


class Side(Struct, frozen=True, omit_defaults=True):
    name: str
    style: int  # picks its colour and shape
    dice: DiceMode | None = None  # None follows the encounter
    defence: Defence | None = None  # None follows the dice


class Weapon(Struct, frozen=True, omit_defaults=True):
    """Only what was typed is kept. Each rule system declares the keys that it reads, and their defaults."""

    name: str
    scores: dict[str, Fraction] = {}
    words: dict[str, str] = {}


class Sheet(Struct, frozen=True, omit_defaults=True):
    """What a figure brings to a fight. As with a weapon, a missing key has the system's default."""

    scores: dict[str, Fraction] = {}
    words: dict[str, str] = {}
    weapons: tuple[Weapon, ...] = ()


class Mark(Struct, frozen=True, omit_defaults=True):
    """Something that a rule system remembers about a figure, often for a time."""

    name: str
    ref: int = 0  # tells marks of one name apart
    value: int = 0
    word: str = ""
    until: Fraction | None = None
    turn: Fraction | None = None  # it ends as this turn of its bearer begins, or with a half added, as that ends
    other: FigureId | None = None
    at: Hex | None = None


class Tempo(Struct, frozen=True, array_like=True):
    """A figure's own clock. Points are booked only when something happens to it, so a crowd costs little."""

    since: Fraction = ZERO  # its points are booked up to here
    rate: Fraction = ZERO  # points a second since then
    due: Fraction | None = None  # when the rules must next look at it


class Figure(Struct, frozen=True, omit_defaults=True):
    id: FigureId
    name: str
    pose: Pose
    side: str = ""  # none is everyone's foe
    sheet: Sheet = Sheet()
    posture: Posture = Posture.STANDING
    injury: int = 0
    fatigue: int = 0
    in_hand: str | None = None  # None is the first weapon
    hidden: bool = False
    down: bool = False  # out of the fight: a body on the ground
    defence: Defence | None = None  # None follows the side
    picture: str | None = None
    watch: tuple[Hex, ...] | None = None  # on hold until a foe enters these
    plans: tuple[Plan, ...] = ()  # under way, then paused, then queued
    booked: tuple[Plan, ...] = ()  # to be begun at a time of their own
    tempo: Tempo = Tempo()
    counters: dict[str, Fraction] = {}
    marks: tuple[Mark, ...] = ()

    @property
    def at(self) -> Hex:
        return self.pose.at

    @property
    def facing(self) -> Direction:
        return self.pose.facing

    @property
    def destination(self) -> Hex:
        """Where its plans will leave it, as far as they say."""
        for plan in reversed(self.plans):
            if pose := plan.destination:
                return pose.at
            order = plan.order
            if order.do == MOVE and (to := order.to or (order.steps[-1].at if order.steps else None)):
                return to
        return self.at

    def is_foe_of(self, other: Figure) -> bool:
        return self.id != other.id and (not self.side or self.side != other.side)

    def plan(self, plan_id: int | None) -> Plan | None:
        for plans in (self.plans, self.booked):
            for plan in plans:
                if plan.id == plan_id:
                    return plan
        return None

    def mark(self, name: str, ref: int = 0) -> Mark | None:
        for mark in self.marks:
            if mark.name == name and mark.ref == ref:
                return mark
        return None

    def marks_named(self, name: str) -> Iterator[Mark]:
        return (mark for mark in self.marks if mark.name == name)
