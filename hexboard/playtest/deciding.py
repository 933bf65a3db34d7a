"""One bot's next order. It thinks of the best thing first, and of the next only if that will not do."""

from collections.abc import Iterable, Iterator
from enum import IntEnum
from fractions import Fraction
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from hexboard.geometry import Arc, Direction, Hex
from hexboard.model import Draft, Figure, Mark, Order, Pose, Posture, Wall, Weapon
from hexboard.model.figures import Tactic
from hexboard.pathing import Goal, Walker
from hexboard.playtest import searching, ways
from hexboard.playtest.chance import random_orders
from hexboard.playtest.senses import as_known
from hexboard.playtest.tactics import MANNERS, tactic_of
from hexboard.systems import Need, Offer, Shelf, declaration_of, system_of
from hexboard.systems.crowds import nearest_hex, yards_between

_WAITED, _SIDLED = "bot waited", "bot sidled"
_FOES_TRIED = 4
_DETOUR = 2  # moves
_TOO_NEAR, _CHARGE = 3, 10  # yards
_NEAR_RINGS, _FAR_RINGS = range(1, 4), range(4, 13)


class Mood(IntEnum):
    BUSY = 0
    SEARCHING = 1  # it will think again as soon as it sees a foe
    AT_A_LOSS = 2


class Idea(Struct, frozen=True):
    order: Order
    why: str  # follows the figure's name in the log
    door: Wall | None = None  # opens once the order is done
    mood: Mood = Mood.BUSY


class Mind:
    def __init__(self, draft: Draft, figure: Figure) -> None:
        self._draft, self._me = draft, figure
        self._known = as_known(draft.encounter, figure)
        self._system = system_of(self._known)
        self._tactic = tactic_of(self._known, figure)
        self._manner = MANNERS[self._tactic]
        standing = [other for other in self._known.figures.values() if not other.down and other.id != figure.id]
        self._friends = [other for other in standing if not other.is_foe_of(figure)]
        self._foes = [other for other in standing if other.is_foe_of(figure) and not other.hidden]
        if len(self._foes) > 1:
            self._foes.sort(key=self._rank)

    def ideas(self) -> Iterator[Idea]:
        if self._tactic is Tactic.RANDOM:
            orders = random_orders(self._draft, self._known, self._me, self._foes)
            yield from (Idea(order, "acts at random") for order in orders)
            return
        if self._me.posture is not Posture.STANDING and not (self._foes and _shoots(self._me)):
            yield from (Idea(o.order, "gets up") for o in self._offers if o.order.posture is Posture.STANDING)
        if self._foes:
            yield from self._manoeuvres(self._foes[0])
        for foe in self._foes[:_FOES_TRIED]:
            yield from self._attacks(foe)
        for foe in self._foes[:1]:
            yield from self._queue_for(foe)
        if found := searching.search(self._draft, self._known, self._me, self._walker):
            mood = Mood.BUSY if self._foes else Mood.SEARCHING
            yield from (replace(idea, mood=mood) for idea in self._along(*found))
            yield self.pause("waits: the way is blocked")
        else:
            yield replace(self.pause(f"waits: it can {'reach' if self._foes else 'find'} no foe"), mood=Mood.AT_A_LOSS)

    def pause(self, why: str) -> Idea:
        """The end of its turn, or where there are no turns, a moment's wait."""
        if declaration_of(self._known).takes_turns:
            return Idea(next(offer.order for offer in self._offers if offer.key == "Return"), why)
        waits = [offer.order for offer in self._offers if offer.order.ap and offer.need is Need.NOTHING]
        return Idea(waits[len(waits) // 2], why)

    # Choosing a foe

    def _rank(self, foe: Figure) -> tuple[int, int]:
        """Roughly in yards, the least first."""
        me, yards = self._me, yards_between(self._me, foe)
        crowded = yards > 1 and len(self._beside(foe)) > 1
        score = 2 * yards - 3 * self._threatens(foe) - bool(foe.injury) - self._is_behind(me.at, foe) + 4 * crowded
        return score, foe.id

    def _reason(self, foe: Figure) -> str:
        if self._threatens(foe):
            return "it is the nearest threat"
        if len(self._foes) == 1:
            return "the only foe in sight"
        if foe.injury:
            return "it is wounded"
        return "its back is turned" if self._is_behind(self._me.at, foe) else "the easiest to get at"

    def _threatens(self, foe: Figure) -> bool:
        return yards_between(foe, self._me) <= 1 and foe.at.arc_of(self._me.at, foe.facing) is Arc.FRONT

    def _beside(self, foe: Figure) -> list[Figure]:
        return [friend for friend in self._friends if yards_between(friend, foe) <= 1]

    @staticmethod
    def _is_behind(at: Hex, foe: Figure) -> bool:
        return foe.at.arc_of(at, foe.facing) is not Arc.FRONT

    # Before attacking

    def _manoeuvres(self, foe: Figure) -> Iterator[Idea]:
        me, manner, yards = self._me, self._manner, yards_between(self._me, foe)
        if _shoots(me) and yards <= 1 and not _shoots(foe):
            blades = {weapon.name for weapon in me.sheet.weapons if not _is_missile(weapon)}
            for offer in self._offers:
                if offer.shelf is Shelf.WEAPON and offer.order.weapon in blades:
                    yield Idea(offer.order, f"changes weapons: {foe.name} is too near to shoot")
        # It attacks between any two of these moves, or it might dance for ever.
        if not me.mark(_SIDLED):
            if _shoots(me) and manner.keeps_range and 1 < yards <= _TOO_NEAR and not _shoots(foe):
                away = (at for at in me.at.ring(2) if at.distance(foe.at) >= yards + 2)
                yield from self._sidle(foe, away, f"backs away from {foe.name}, to keep its range")
            elif not _shoots(me) and manner.flanks and 1 < yards <= 6 and self._beside(foe):
                behind = (at for at in foe.at.ring(1) if self._is_behind(at, foe))
                yield from self._sidle(foe, behind, f"works round {foe.name}, who is busy in front")
        waited = me.mark(_WAITED) or Mark(_WAITED)
        alone = not (_shoots(me) or _shoots(foe) or self._beside(foe))
        # Where there are turns, to wait within a charge of the foe is to give it the first blow.
        safe = yards > (_CHARGE if declaration_of(self._known).takes_turns else _TOO_NEAR)
        if waited.value < manner.patience and alone and safe and not self._is_behind(foe.at, me):
            self._draft.mark(me.id, replace(waited, value=waited.value + 1))
            yield self.pause(f"holds its ground, to let {foe.name} come to it")

    def _sidle(self, foe: Figure, places: Iterable[Hex], why: str) -> Iterator[Idea]:
        goal = self._striking_from(foe, places)
        if route := ways.route_to(self._walker, goal):
            self._draft.mark(self._me.id, Mark(_SIDLED))
            yield from self._along(route, why)

    # Attacking

    def _attacks(self, foe: Figure) -> Iterator[Idea]:
        me = self._me
        if self._can_strike(foe, me.pose) or self._facings(foe, me.at) or self._can_charge(foe):
            yield self._attack(foe)
            return
        for rings in (_NEAR_RINGS, _FAR_RINGS) if _shoots(me) else (_NEAR_RINGS,):
            route = ways.route_to(self._walker, self._striking_from(foe, (at for n in rings for at in foe.at.ring(n))))
            if route is None:
                continue
            searching.note_contact(self._draft, me, foe)
            # A long way round may take it out of sight of the foe, so it walks there instead of following.
            direct = len(route) <= yards_between(me, foe) + _DETOUR
            if direct and not (_shoots(me) or ways.first_door(self._known.board, me.at, route)):
                yield self._attack(foe)
            yield from self._along(route, f"makes its way towards {foe.name}")
            return

    def _attack(self, foe: Figure) -> Idea:
        """One blow at a time: a standing order would go on to foes that the bot cannot see."""
        searching.note_contact(self._draft, self._me, foe)
        self._draft.unmark(self._me.id, _SIDLED)
        order = replace(self._system.attack_on(self._known, self._me, foe).order, repeat=False, standing=False)
        return Idea(order, f"goes for {foe.name}: {self._reason(foe)}")

    def _queue_for(self, foe: Figure) -> Iterator[Idea]:
        """When only other figures are in the way, it comes up behind them and waits for a gap."""
        goal = self._striking_from(foe, foe.at.ring(1))
        if route := ways.route_to(self._walker, goal, through_crowd=True):
            yield from self._along(route, f"comes up behind the others, to get at {foe.name}")
            yield self.pause(f"waits for room to get at {foe.name}")

    def _can_charge(self, foe: Figure) -> bool:
        me = self._me
        return not _shoots(me) and me.height == foe.height and ways.is_straight_run(self._walker, foe.at)

    def _can_strike(self, foe: Figure, pose: Pose) -> bool:
        return self._system.why_out_of_reach(self._known, replace(self._me, pose=pose), foe) is None

    def _facings(self, foe: Figure, at: Hex) -> tuple[Direction, ...]:
        return tuple(way for way in at.directions_to(nearest_hex(foe, at)) if self._can_strike(foe, Pose(at, way)))

    def _striking_from(self, foe: Figure, places: Iterable[Hex]) -> Goal:
        facings = {at: self._facings(foe, at) for at in places if at in self._known.board}
        return Goal(foe.at, {at: each for at, each in facings.items() if each})

    # Moving

    def _along(self, route: ways.Route, why: str) -> Iterator[Idea]:
        me = self._me
        if order := ways.leg(self._known, me, self._walker, route):
            yield Idea(order, why)
        elif door := ways.first_door(self._known.board, me.at, route[:1]):
            own = next(offer.order for offer in self._offers if offer.need is Need.AMOUNT and offer.key)
            cost = next((offer.cost for offer in self._offers if offer.order.do == "ready"), None) or Fraction(1)
            yield Idea(replace(own, ap=cost, label="Open a door"), "opens the door in its way", door[1])

    @cached_property
    def _walker(self) -> Walker:
        return self._system.walker(self._known, self._me)

    @cached_property
    def _offers(self) -> list[Offer]:
        return [each for offer in self._system.offers(self._known, self._me) for each in offer.variants or (offer,)]


def _shoots(figure: Figure) -> bool:
    held = (weapon for weapon in figure.sheet.weapons if figure.in_hand in (None, weapon.name))
    weapon = next(held, None)
    return weapon is not None and _is_missile(weapon)


def _is_missile(weapon: Weapon) -> bool:
    return bool(weapon.scores.get("range"))
