"""What a system with turns must say for itself. The defaults are the plainest rules."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from fractions import Fraction

from msgspec import Raw, Struct
from msgspec.structs import asdict, replace

from hexboard.basics.exact import ZERO
from hexboard.geometry import Hex
from hexboard.model import Draft, Encounter, Figure, FigureId, Mark, Order, Pose, Reply, RuleFile, Step, Task
from hexboard.model.orders import MOVE
from hexboard.model.questions import NO_FACTS
from hexboard.pathing import Crowd, Goal, Tariff, Walker
from hexboard.systems.crowds import walker_for
from hexboard.systems.declared import Choice, Field, Offer, Option, Steer
from hexboard.systems.protocol import Finder, Json
from hexboard.systems.turns import arms, state
from hexboard.systems.turns.gaits import FREE_STEERING, Gait
from hexboard.systems.turns.rules import OTHER, TurnRules

SURPRISED = "surprised"


class Trigger(Struct, frozen=True):
    """Something that a figure may react to."""

    kind: str
    reactor: FigureId
    provoker: FigureId
    prompt: str
    facts: Raw = NO_FACTS


class Book(ABC):
    schema: type[TurnRules]
    figure_fields: Sequence[Field]
    weapon_fields: Sequence[Field]
    options: Sequence[Option] = ()
    unit = "AP"
    ground_unit = ""  # of a route's cost, if that is not in points
    round_name = "Round"
    gaits: tuple[tuple[str, str], ...] = ((MOVE, "Move"),)
    priced_gaits: tuple[str, ...] = ()  # those with a row under [actions]
    steering: tuple[Steer, ...] = FREE_STEERING
    steering_hints: tuple[str, ...] = ("Arrows, Z, C step", "Q / E turn")
    move_kinds: tuple[str, ...] = ("step", "turn")
    own_orders: tuple[str, ...] = ()  # those with no row under [actions]
    at_once: tuple[str, ...] = ()  # the GM's word, which waits for no turn
    only_reactions: tuple[str, ...] = ()
    situational: tuple[str, ...] = ()  # actions that are offered only when they can be of use
    reaction_names: Mapping[str, tuple[str, ...]] = {}  # each order that may carry `reaction_to`, and what it may mean
    blows: tuple[str, ...] = ()
    counts_down = False  # figures go back into the order after each action
    ends_at_zero = True

    # What it declares

    @abstractmethod
    def rules(self, source: Encounter | RuleFile) -> TurnRules: ...

    def option_defaults(self, rules: RuleFile) -> dict[str, bool | str]:
        return asdict(self.rules(rules).options)

    def option(self, encounter: Encounter, key: str) -> bool | str:
        """A choice that only another system offers counts as none."""
        chosen = encounter.settings.options.get(key)
        if chosen is not None and chosen in next(o.choices or (True, False) for o in self.options if o.key == key):
            return chosen
        default: bool | str = getattr(self.rules(encounter).options, key)
        return default

    def costs(self, rules: RuleFile) -> list[tuple[str, str]]:
        """Those that are not under [actions], for the help page."""
        return []

    @abstractmethod
    def headline(self, encounter: Encounter, figure: Figure) -> list[tuple[str, str]]: ...

    @abstractmethod
    def weapon_line(self, encounter: Encounter, figure: Figure) -> str: ...

    @abstractmethod
    def scores(self, encounter: Encounter, figure: Figure) -> dict[str, Json]: ...

    @abstractmethod
    def offers(self, encounter: Encounter, figure: Figure) -> list[Offer]: ...

    def state(self, encounter: Encounter, figure: Figure) -> dict[str, Json]:
        return {}

    def max_hp(self, figure: Figure) -> int:
        return arms.max_hp(figure)

    def conditions(self, encounter: Encounter, figure: Figure) -> list[str]:
        return ["down"] * figure.down

    def resting(self, encounter: Encounter, figure: Figure) -> str:
        """The label of its lane between its turns, if that is drawn."""
        return ""

    def range_modifier(self, encounter: Encounter, yards: int) -> int | None:
        return None

    # Rounds and turns

    def take_place(self, draft: Draft, figure: Figure) -> None:
        """Give the figure its rank, now or when a roll has been answered."""
        state.set_rank(draft, figure.id, 0)

    def priority(self, figure: Figure) -> Fraction:
        return figure.counters.get(state.RANK, ZERO)

    @abstractmethod
    def allowance(self, encounter: Encounter, figure: Figure) -> Fraction:
        """The points of an ordinary turn."""

    def most_in_a_turn(self, encounter: Encounter, figure: Figure) -> Fraction:
        return self.allowance(encounter, figure)

    def purse(self, encounter: Encounter, figure: Figure) -> Fraction:
        """All that it could pay in this turn."""
        return state.points(figure)

    def pay(self, draft: Draft, figure: Figure, cost: Fraction) -> None:
        draft.count(figure.id, state.POINTS, state.points(figure) - cost)

    def open_turn(self, draft: Draft, figure: Figure) -> None:
        draft.count(figure.id, state.POINTS, self.allowance(draft.encounter, figure))
        if state.effect(figure, SURPRISED):
            draft.log(figure, f"{figure.name} is surprised, and loses its turn")
            state.finish_turn(draft, figure.id)

    def close_turn(self, draft: Draft, figure: Figure) -> None:
        return

    def is_stunned(self, figure: Figure) -> bool:
        """Whether it must break off whatever it is doing."""
        return False

    def prone_takes_two_hexes(self, encounter: Encounter) -> bool:
        return False

    def expire(self, draft: Draft, figure: Figure, mark: Mark) -> None:
        """A mark's time on the clock has come."""
        draft.unmark(figure.id, mark.name, mark.ref)

    # Orders

    def check(self, encounter: Encounter, figure: Figure, order: Order) -> Order:
        """Raise Refusal or BadInput for a fault that does not depend on the moment."""
        return order

    def may_begin(self, encounter: Encounter, figure: Figure, order: Order) -> bool:
        """False makes it wait for the next turn. May raise Refusal."""
        return True

    def cost(self, encounter: Encounter, figure: Figure, order: Order) -> Fraction:
        return order.ap or ZERO if order.do == OTHER else self.rules(encounter).actions[order.do].ap

    def deeds(self, encounter: Encounter, figure: Figure, order: Order) -> tuple[Step, ...]:
        """What an order does after any moving."""
        if any(order.do == do for do, _ in self.gaits):
            return ()
        return (Step(order.do, self.cost(encounter, figure, order)),)

    def weight(self, encounter: Encounter, figure: Figure, step: Step, points: Fraction) -> Fraction:
        """How much of the timeline a step takes, in points."""
        return points

    def before_step(self, draft: Draft, figure: Figure, order: Order, step: Step, bought: int) -> None:
        return

    def after_move(self, draft: Draft, figure: Figure, before: Pose, *, last: bool, order: Order) -> None:
        return

    @abstractmethod
    def act(self, draft: Draft, figure: Figure, order: Order, *, last: bool) -> bool:
        """Carry out a deed. False means that it has no effect of its own, and is only logged."""

    def rule(self, draft: Draft, figure: Figure, order: Order) -> None:
        """Carry out one of `at_once`."""
        raise NotImplementedError

    def surprise(self, draft: Draft, figure: Figure, order: Order) -> None:
        state.affect(draft, figure.id, SURPRISED, state.end_of_next_turn(figure))

    def knock_out(self, draft: Draft, figure: Figure) -> None:
        arms.fall(draft, figure)

    def recover(self, draft: Draft, figure: Figure) -> None:
        arms.rise(draft, figure)
        state.end_effect(draft, figure.id, SURPRISED)

    def review(self, draft: Draft, figure: Figure) -> None:
        """Its wounds or sheet have been changed by hand."""
        if figure.injury >= self.max_hp(figure):
            arms.fall(draft, figure)

    # Moving

    @abstractmethod
    def tariff(self, encounter: Encounter, figure: Figure) -> Tariff: ...

    def walker(self, encounter: Encounter, figure: Figure, crowd: Crowd) -> Walker:
        tariff = self.tariff(encounter, figure)
        stuck = f"{figure.name} is down" if figure.down else self.why_stuck(encounter, figure)
        return walker_for(encounter, figure, replace(tariff, moves=()) if stuck else tariff, crowd, stuck)

    def why_stuck(self, encounter: Encounter, figure: Figure) -> str:
        return ""

    def gait(self, encounter: Encounter, figure: Figure, order: Order) -> Gait | None:
        """None for an order that does not move."""
        return Gait() if order.do == MOVE else None

    def route(
        self, encounter: Encounter, figure: Figure, order: Order, walker: Walker, find: Finder
    ) -> tuple[Step, ...]:
        return find(Goal.at(order.to or figure.at, order.facing))

    def bands(self, encounter: Encounter, figure: Figure, points: Fraction) -> Sequence[Fraction]:
        return points, points + self.allowance(encounter, figure)

    def warn(
        self, encounter: Encounter, figure: Figure, order: Order, steps: Sequence[Step], short_by: Fraction
    ) -> tuple[str, tuple[Hex, ...]]:
        """What the GM should know about a move, and the hexes where it would happen."""
        return "", ()

    # Fighting

    def why_out_of_reach(self, encounter: Encounter, figure: Figure, foe: Figure) -> str | None:
        return arms.why_out_of_reach(encounter, figure, foe, arms.in_hand(figure))

    def reach(self, figure: Figure) -> frozenset[int]:
        """The distances at which it strikes in melee. None for a ranged weapon."""
        return arms.reach_of(arms.in_hand(figure))

    def strike(self, encounter: Encounter, figure: Figure, foe: Figure) -> Order | None:
        """The next thing to do to attack a foe without a move first, if there is any."""
        return None if self.why_out_of_reach(encounter, figure, foe) else Order(figure.id, "attack", target=foe.id)

    def reactions(self, encounter: Encounter, trigger: Trigger) -> list[Choice]:
        """The best first. Each has its order."""
        return []

    def pay_for_reaction(self, draft: Draft, figure: Figure, cost: Fraction) -> None:
        self.pay(draft, figure, cost)

    def react(self, draft: Draft, trigger: Trigger, order: Order | None) -> None:
        """Carry out the reaction, if one was chosen, and go on with whatever waited for it."""
        raise NotImplementedError

    def resume(self, draft: Draft, task: Task) -> None:
        """Go on with a task of the book's own."""
        raise NotImplementedError

    @abstractmethod
    def answer(self, draft: Draft, reply: Reply) -> None: ...
