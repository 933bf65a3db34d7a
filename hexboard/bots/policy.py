"""One bot's next order. It thinks of the best thing first, and of the next only if that will not do."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from hexboard.bots import navigation, search
from hexboard.bots.memory import Mood, Reason, Sidled, Waited
from hexboard.bots.perception import as_known
from hexboard.bots.random_tactic import one_blow, pick, random_orders
from hexboard.bots.tactics import tactic_of
from hexboard.bots.targets import Surroundings, is_behind
from hexboard.geometry import Direction, Hex
from hexboard.model import Draft, Figure, Order, Pose, Posture, Wall
from hexboard.model.tactics import Chooses
from hexboard.pathing import Goal, Walker
from hexboard.sight import side_has_in_view
from hexboard.systems import Offer, Role, declaration_of, system_of
from hexboard.systems.kit.crowds import nearest_hex, yards_between

_DETOUR = 2  # moves
_LULL = 2  # seconds with no roll of the dice
_TOO_NEAR, _FLANKING, _CHARGE = 3, 6, 10  # yards
_NEAR_RINGS, _FAR_RINGS = range(1, 4), range(4, 13)


class Idea(Struct, frozen=True):
    order: Order
    why: str  # follows the figure's name in the log
    door: Wall | None = None  # opens once the order is done
    mood: Mood = Mood.BUSY


class Policy:
    def __init__(self, draft: Draft, figure: Figure) -> None:
        self._draft, self._me = draft, figure
        self._known = as_known(draft.encounter, figure)
        self._system = system_of(self._known)
        self._simultaneous = declaration_of(self._known).timing.simultaneous
        self._armament = self._system.advisor.armament(figure)
        self._tactic = tactic_of(self._known, figure)
        self._manner = self._tactic
        self._surroundings = Surroundings(self._known, figure)
        self._foes = self._surroundings.targets

    def ideas(self) -> Iterator[Idea]:
        if self._tactic.chooses is Chooses.AT_RANDOM:
            orders = random_orders(self._draft, self._known, self._me, self._foes)
            yield from (Idea(order, "acts at random") for order in orders)
            return
        if self._me.posture is not Posture.STANDING and not (self._foes and self._armament.shoots):
            yield from (Idea(order, "gets up") for order in self._orders_to(Role.STAND_UP))
        if self._foes:
            yield from self._manoeuvres(self._foes[0])
        for foe in self._foes:
            yield from self._attacks(foe)
        for foe in self._foes[:1]:
            yield from self._queue_for(foe)
        if found := search.search(self._draft, self._known, self._me, self._walker):
            mood = Mood.BUSY if self._foes else Mood.SEARCHING
            yield from (replace(idea, mood=mood) for idea in self._along(*found))
            yield self.pause("waits: the way is blocked")
        else:
            yield replace(self.pause(f"waits: it can {'reach' if self._foes else 'find'} no foe"), mood=Mood.AT_A_LOSS)

    def pause(self, why: str, *, long: bool = False) -> Idea:
        """The end of its turn, or where there are no turns, a moment's wait."""
        return Idea(self._orders_to(Role.LONG_WAIT if long else Role.PASS)[0], why)

    # Before attacking

    def _manoeuvres(self, foe: Figure) -> Iterator[Idea]:
        me, manner, yards = self._me, self._manner, yards_between(self._me, foe)
        foe_shoots = self._system.advisor.armament(foe).shoots
        if self._armament.shoots and yards <= 1 and not foe_shoots:
            for order in self._orders_to(Role.DRAW_MELEE):
                yield Idea(order, f"changes weapons: {foe.name} is too near to shoot")
        # It attacks between any two of these moves, or it might dance for ever.
        if not me.mark(Sidled):
            if self._armament.shoots and manner.keeps_range and 1 < yards <= _TOO_NEAR and not foe_shoots:
                away = (at for at in me.at.ring(2) if at.distance(foe.at) >= yards + 2)
                yield from self._sidle(foe, away, f"backs away from {foe.name}, to keep its range")
            elif (
                not self._armament.shoots
                and manner.flanks
                and 1 < yards <= _FLANKING
                and self._surroundings.beside(foe)
            ):
                behind = (at for at in foe.at.ring(1) if is_behind(at, foe))
                yield from self._sidle(foe, behind, f"works round {foe.name}, who is busy in front")
        if yards <= _TOO_NEAR and self._is_getting_nowhere(foe) and pick(self._draft, (True, False)):
            yield self.pause(f"stands still, as it and {foe.name} only step round each other", long=True)
        waited = me.mark(Waited) or Waited()
        alone = not (self._armament.shoots or foe_shoots or self._surroundings.beside(foe))
        # Where there are turns, to wait within a charge of the foe is to give it the first blow.
        safe = yards > (_TOO_NEAR if self._simultaneous else _CHARGE)
        if waited.times < manner.patience and alone and safe and not is_behind(foe.at, me):
            self._draft.mark(me.id, Waited(waited.times + 1))
            yield self.pause(f"holds its ground, to let {foe.name} come to it")

    def _is_getting_nowhere(self, foe: Figure) -> bool:
        """Where all act at once, two who each step to their own best distance can both miss for ever."""
        known, last = self._known, self._me.mark(Reason)
        if not self._simultaneous or last is None or last.why != self._goes_for(foe):
            return False
        lines = (known.log[n] for n in reversed(range(len(known.log))))
        last_roll = next((line.time for line in lines if line.question is not None), 0)
        return known.now - last_roll > _LULL

    def _goes_for(self, foe: Figure) -> str:
        return f"goes for {foe.name}: {self._surroundings.why(foe)}"

    def _sidle(self, foe: Figure, places: Iterable[Hex], why: str) -> Iterator[Idea]:
        goal = self._striking_from(foe, places)
        if route := navigation.route_to(self._walker, goal):
            self._draft.mark(self._me.id, Sidled())
            yield from self._along(route, why)

    # Attacking

    def _attacks(self, foe: Figure) -> Iterator[Idea]:
        me = self._me
        for advice in self._system.advisor.advice(self._known, me, foe):
            if self._manner.caution <= 1 or me.injury or not advice.rash:
                search.note_contact(self._draft, me, foe)
                yield Idea(advice.order, advice.why)
        if self._can_strike(foe, me.pose) or self._facings(foe, me.at) or self._has_a_clear_run(foe):
            yield self._attack(foe)
            return
        for rings in (_NEAR_RINGS, _FAR_RINGS) if self._armament.shoots else (_NEAR_RINGS,):
            route = navigation.route_to(
                self._walker, self._striking_from(foe, (at for n in rings for at in foe.at.ring(n)))
            )
            if route is not None:
                search.note_contact(self._draft, me, foe)
                if self._can_follow(foe, route):
                    yield self._attack(foe)
                yield from self._along(route, f"makes its way towards {foe.name}")
                return

    def _attack(self, foe: Figure) -> Idea:
        search.note_contact(self._draft, self._me, foe)
        self._draft.unmark(self._me.id, Sidled)
        order = one_blow(self._system.advisor.attack_on(self._known, self._me, foe).order, foe)
        return Idea(order, self._goes_for(foe))

    def _queue_for(self, foe: Figure) -> Iterator[Idea]:
        """When only other figures are in the way, it comes up behind them and waits for a gap."""
        goal = self._striking_from(foe, foe.at.ring(1))
        if route := navigation.route_to(self._walker, goal, through_crowd=True):
            yield from self._along(route, f"comes up behind the others, to get at {foe.name}")
            yield self.pause(f"waits for room to get at {foe.name}")

    def _has_a_clear_run(self, foe: Figure) -> bool:
        """As `_can_follow`, where that is plain without a search."""
        me, known = self._me, self._known
        in_the_open = not known.board.walls and me.at.distance(foe.at) <= known.fog.sight and me.height == foe.height
        return in_the_open and not self._armament.shoots and navigation.is_straight_run(self._walker, foe.at)

    def _can_follow(self, foe: Figure, route: navigation.Route) -> bool:
        """Whether to leave the way to Close and attack, which opens no door and would steer round unseen foes."""
        me = self._me
        if (
            self._armament.shoots
            or len(route) > yards_between(me, foe) + _DETOUR
            or navigation.first_door(self._known.board, me.at, route)
        ):
            return False
        return all(side_has_in_view(self._known, me, step.pose.at) for step in route if step.pose)

    def _can_strike(self, foe: Figure, pose: Pose) -> bool:
        return self._system.advisor.why_out_of_reach(self._known, replace(self._me, pose=pose), foe) is None

    def _facings(self, foe: Figure, at: Hex) -> tuple[Direction, ...]:
        """Those with which it could strike from a hex, or step in from there to close combat."""
        part = nearest_hex(foe, at)
        if at.distance(part) == 1 and self._armament.close_only:
            return at.directions_to(part)
        return tuple(way for way in at.directions_to(part) if self._can_strike(foe, Pose(at, way)))

    def _striking_from(self, foe: Figure, places: Iterable[Hex]) -> Goal:
        facings = {at: self._facings(foe, at) for at in places if at in self._known.board}
        return Goal(foe.at, {at: each for at, each in facings.items() if each})

    # Moving

    def _along(self, route: navigation.Route, why: str) -> Iterator[Idea]:
        me = self._me
        if order := navigation.leg(self._known, me, self._walker, route):
            yield Idea(order, why)
        elif door := navigation.first_door(self._known.board, me.at, route[:1]):
            yield Idea(self._system.advisor.opening_a_door(self._known, me), "opens the door in its way", door[1])

    @cached_property
    def _walker(self) -> Walker:
        return self._system.movement.walker(self._known, self._me)

    def _orders_to(self, role: Role) -> list[Order]:
        return [offer.order for offer in self._offers if offer.role is role]

    @cached_property
    def _offers(self) -> list[Offer]:
        return [
            each for offer in self._system.advisor.offers(self._known, self._me) for each in offer.variants or (offer,)
        ]
