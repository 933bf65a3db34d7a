"""What a rule system tells the rest of the program, which builds its buttons, forms and reports from it."""

from __future__ import annotations

import math
from enum import Enum, auto
from fractions import Fraction

from msgspec import Struct

from hexboard.basics.section import Reader
from hexboard.geometry import Hex
from hexboard.model import FigureId, Order, Step, Stride
from hexboard.timeline import Span


class Field(Struct, frozen=True):
    """One key of a figure or weapon. A number goes to its `scores`, and text to its `words`."""

    key: str
    label: str
    read: Reader[Fraction | int | str]
    default: str  # as shown in an empty box: "10", or "as ST"
    hint: str = ""


class Option(Struct, frozen=True):
    key: str
    label: str
    hint: str
    choices: tuple[str, ...] = ()  # with none it is on or off


class Steer(Struct, frozen=True):
    """A key that adds one move to a route."""

    key: str
    label: str
    stride: Stride


class Declaration(Struct, frozen=True):
    title: str
    credit: str
    unit: str  # of costs
    round_name: str  # one whole unit of the clock
    time_unit: str
    actions: tuple[str, ...]  # what `do` may be
    move_kinds: tuple[str, ...]
    terrain: tuple[str, ...]  # the kinds that the rule file prices
    steering: tuple[Steer, ...]
    steering_hints: tuple[str, ...]  # the same keys, short enough for the status bar
    options: dict[str, bool | str]  # as the rule file has them
    costs: tuple[tuple[str, str], ...]  # for the help page
    takes_turns: bool = False  # then times within a round only keep the order
    pays_for_defences: bool = True  # so that one can come too late
    gaits: tuple[tuple[str, str], ...] = ()  # each order that a drag may be, with its label

    def round_of(self, moment: Fraction) -> int:
        """Where everyone acts at once, a round's last instant belongs to it. Where they take turns, its first."""
        return math.floor(moment) + 1 if self.takes_turns else max(1, math.ceil(moment))

    def time(self, moment: Fraction) -> str:
        if self.takes_turns:
            return f"{self.round_name.lower()} {self.round_of(moment)}"
        return f"{float(moment):.2f} {self.time_unit}"

    def stamp(self, moment: Fraction) -> str:
        """As short as can be, for the log."""
        return f"{self.round_name[0]}{self.round_of(moment)}" if self.takes_turns else f"{float(moment):.2f}"

    def clock(self, moment: Fraction) -> str:
        this_round = f"{self.round_name} {self.round_of(moment)}"
        return this_round if self.takes_turns else f"{this_round} · {self.time(moment)}"


class Need(Enum):
    """What the GM must add before an offer is an order."""

    NOTHING = auto()
    TARGET = auto()
    HEXES = auto()
    AMOUNT = auto()  # points, and perhaps a label
    NUMBER = auto()  # of whatever its label says; it goes in `ap`
    LABEL = auto()
    DETAILS = auto()  # a label, a count and a cost in Fatigue


class Shelf(Enum):
    BUTTON = auto()
    WEAPON = auto()
    MORE = auto()
    GM = auto()  # the GM's word: it takes no time


class Offer(Struct, frozen=True):
    label: str
    order: Order
    cost: Fraction | None = None
    need: Need = Need.NOTHING
    shelf: Shelf = Shelf.BUTTON
    key: str = ""
    hint: str = ""
    variants: tuple[Offer, ...] = ()  # if there are any, the GM picks one


class Advice(Struct, frozen=True):
    """One of a figure's offers that promises more against some foe than a plain attack."""

    order: Order
    why: str  # follows the figure's name in the log
    rash: bool = False  # it strains the figure, or leaves it open


class Choice(Struct, frozen=True):
    key: str
    label: str
    cost: Fraction | None = None
    odds: Fraction | None = None
    detail: str = ""
    order: Order | None = None  # does the same when no question is open


class Threat(Struct, frozen=True):
    """An attack that is on its way."""

    attacker: FigureId
    defender: FigureId
    lands: Fraction
    weapon: str
    answered: tuple[str, ...]  # the defences already booked or paid
    choices: tuple[Choice, ...]
    why_none: str = ""
    question: int | None = None


class Preview(Struct, frozen=True):
    """A move that has not been ordered yet."""

    steps: tuple[Step, ...]
    spans: tuple[Span, ...]
    title: str
    warning: str = ""
    flagged: tuple[Hex, ...] = ()  # the hexes that the warning is about


class Summary(Struct, frozen=True):
    """A figure as its panel, its token and its card show it."""

    rate: Fraction  # points in one round
    hp: int
    max_hp: int
    headline: tuple[tuple[str, str], ...]  # label and value
    weapon: str
    conditions: tuple[str, ...]
    activity: str  # empty if it is doing nothing
