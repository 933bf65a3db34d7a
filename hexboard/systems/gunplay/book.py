import math
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

from msgspec.structs import asdict, replace

from hexboard.basics.errors import BadInput, Refusal, one_of
from hexboard.basics.exact import ZERO, amount
from hexboard.dice import Dice
from hexboard.geometry import Hex
from hexboard.model import Draft, Encounter, Figure, Order, Pose, Reply, Roll, RuleFile, Step, Tone
from hexboard.model.orders import MOVE
from hexboard.pathing import Tariff
from hexboard.systems.crowds import nearest_hex, yards_between
from hexboard.systems.declared import Choice, Offer, Option
from hexboard.systems.gunplay import attacks, contests, guns, offers
from hexboard.systems.gunplay.attacks import DAZED, DODGE, LEG_HIT, SWOOP
from hexboard.systems.gunplay.contests import GRAPPLE, HIDE, SHOVE
from hexboard.systems.gunplay.d20 import ASSISTED, BRACED
from hexboard.systems.gunplay.offers import REACTED, SHOOT, SWING
from hexboard.systems.gunplay.rules import AC, FIGURE_FIELDS, PARTS, SEQUENCES, WEAPON_FIELDS, Rules, rules_of
from hexboard.systems.protocol import Json
from hexboard.systems.rolls import log_roll
from hexboard.systems.turns import Book, arms, gaits, reactions, state
from hexboard.systems.turns.book import Trigger
from hexboard.systems.turns.gaits import Gait

ATTACK = "attack"
_ATTACKS = ("shoot", "pistol_whip", "swing", "special_swing")
_RESERVES, _EXHAUSTION, _DISENGAGED, _ORDER, _PROVOKED = "reserves", "exhaustion", "disengaged", "order", "provoked"


class Gunplay(Book):
    schema = Rules
    figure_fields, weapon_fields = FIGURE_FIELDS, WEAPON_FIELDS
    options = (Option("sequence", "Order of play", "Rolled once, or the roster's", SEQUENCES),)
    ground_unit = "ft"
    priced_gaits, own_orders = (MOVE,), (ATTACK,)
    only_reactions = (SWING, SHOOT, DODGE, SWOOP)
    situational = ("shoot", "reload", "pistol_whip", "switch")
    reaction_names = {name: (name,) for name in only_reactions} | {
        "swing": (SWING,),
        "shoot": (SHOOT,),
        ATTACK: (SHOOT, SWING),
    }
    blows = (ATTACK, *_ATTACKS)
    ends_at_zero = False

    def rules(self, source: Encounter | RuleFile) -> Rules:
        return rules_of(source)

    def costs(self, rules: RuleFile) -> list[tuple[str, str]]:
        table = rules_of(rules)
        switches = [
            (f"Switch, a {weight} weapon from the inventory", amount(ap))
            for weight, ap in asdict(table.switching).items()
        ]
        return [
            ("Aim", f"+{amount(table.aim.ap)}"),
            *switches,
        ]

    def scores(self, encounter: Encounter, figure: Figure) -> dict[str, Json]:
        rules = rules_of(encounter)
        defaults = {"ap": rules.turn.ap, "speed": rules.movement.speed, "reserves": 0, "ac": AC}
        return {key: state.score(figure, key, default) for key, default in defaults.items()}

    def state(self, encounter: Encounter, figure: Figure) -> dict[str, Json]:
        return {"reserves": _reserves(figure), "exhaustion": _exhaustion(figure)}

    def headline(self, encounter: Encounter, figure: Figure) -> list[tuple[str, str]]:
        return [
            ("AP", f"{amount(state.points(figure))}/{amount(self.allowance(encounter, figure))}"),
            ("Reserves", str(_reserves(figure))),
            ("Feet", amount(figure.counters.get(state.GROUND, ZERO) if figure.mark(state.ACTING) else 0)),
            ("AC", str(state.score(figure, "ac", AC))),
        ]

    def weapon_line(self, encounter: Encounter, figure: Figure) -> str:
        weapon = arms.in_hand(figure)
        shots = f" · {guns.shots_left(figure, weapon)}/{guns.magazine(weapon)} shots" if guns.is_gun(weapon) else ""
        return f"{weapon.name} · {weapon.words.get('damage', '1d2' if weapon is arms.FISTS else '1d6')}{shots}"

    def conditions(self, encounter: Encounter, figure: Figure) -> list[str]:
        return ["downed"] if figure.down else [f"exhaustion {_exhaustion(figure)}"] * bool(_exhaustion(figure))

    def offers(self, encounter: Encounter, figure: Figure) -> list[Offer]:
        left = state.points(figure) if figure.mark(state.ACTING) else self.allowance(encounter, figure)
        return offers.actions(
            encounter,
            figure,
            lambda order: self.cost(encounter, figure, order),
            lambda cost: _strain(figure, cost - left),
        )

    # Turns and points

    def take_place(self, draft: Draft, figure: Figure) -> None:
        if self.option(draft.encounter, "sequence") == "table" or not state.rolling(draft, figure):
            state.set_rank(draft, figure.id, 0)
        else:
            roll = Roll(Dice(1, 20), None, arms.modifiers(("Dex", state.score(figure, "dex_mod"))))
            draft.ask(figure.id, f"{figure.name}'s initiative", _ORDER, None, roll)

    def allowance(self, encounter: Encounter, figure: Figure) -> Fraction:
        return Fraction(
            max(0, state.score(figure, "ap", rules_of(encounter).turn.ap) - state.effect_value(figure, DAZED))
        )

    def most_in_a_turn(self, encounter: Encounter, figure: Figure) -> Fraction:
        return (
            state.score(figure, "ap", rules_of(encounter).turn.ap)
            + self.purse(encounter, figure)
            - state.points(figure)
        )

    def purse(self, encounter: Encounter, figure: Figure) -> Fraction:
        return (
            state.points(figure)
            + _reserves(figure)
            + max(0, rules_of(encounter).turn.most_exhaustion - _exhaustion(figure))
        )

    def pay(self, draft: Draft, figure: Figure, cost: Fraction) -> None:
        past_cap = max(0, math.ceil(cost - state.points(figure)))
        super().pay(draft, figure, min(cost, state.points(figure)))
        if past_cap:
            reserves = min(past_cap, _reserves(figure))
            draft.log(figure, f"{figure.name} pushes past its cap", _strain(figure, Fraction(past_cap)), Tone.HARM)
            draft.count(figure.id, _RESERVES, _reserves(figure) - reserves)
            draft.count(figure.id, _EXHAUSTION, _exhaustion(figure) + past_cap - reserves)

    # Orders

    def check(self, encounter: Encounter, figure: Figure, order: Order) -> Order:
        if order.off_hand and not guns.akimbo_gun(figure):
            raise BadInput(f"akimbo needs a light, one-handed gun in the off hand, and {figure.name} has none")
        if order.do in (DODGE, SWOOP):
            return replace(order, ap=order.ap or Fraction(1))
        return replace(order, variant=one_of("body part", order.variant, PARTS)) if order.variant else order

    def may_begin(self, encounter: Encounter, figure: Figure, order: Order) -> bool:
        order = _as_meant(figure, order)
        target, gun = encounter.figure(order.target), guns.at_hand(figure, order, gun=True)
        if order.do in ("shoot", "reload", "pistol_whip") and gun is None:
            raise Refusal(f"{figure.name} has no such gun at hand")
        if order.do == "shoot" and gun and not guns.shots_left(figure, gun):
            raise Refusal(f"the {gun.name} is empty: reload first")
        if order.do in (GRAPPLE, SHOVE) and state.uses(figure, order.do, order.target):
            raise Refusal(f"{order.do} may be tried only once a turn on each target")
        if order.do in ("assist", "aid") and target:
            moves = rules_of(encounter).movement
            if target.is_foe_of(figure) or yards_between(figure, target) > moves.hexes(moves.near_feet):
                raise Refusal(f"{order.do} is for a teammate within {amount(moves.near_feet)} ft")
            if target.down != (order.do == "aid"):
                raise Refusal(f"{target.name} is {'' if target.down else 'not '}Downed")
        return True

    def cost(self, encounter: Encounter, figure: Figure, order: Order) -> Fraction:
        order = _as_meant(figure, order)
        rules, gun = rules_of(encounter), guns.at_hand(figure, order, gun=True)
        aim = rules.aim.ap if order.variant and order.do in _ATTACKS else 0
        if order.do == "shoot":
            return guns.fire_cost(rules, figure, order) + aim
        if order.do == "reload" and gun and "reload_ap" in gun.scores:
            return gun.scores["reload_ap"]
        return (
            guns.switch_cost(rules, figure, order)
            if order.do == "switch"
            else super().cost(encounter, figure, order) + aim
        )

    def act(self, draft: Draft, figure: Figure, order: Order, *, last: bool) -> bool:
        order = _as_meant(figure, order)
        target, gun = draft.encounter.figure(order.target), guns.at_hand(figure, order, gun=True)
        doers = {HIDE: contests.hide, GRAPPLE: contests.wrestle, SHOVE: contests.wrestle, "switch": guns.switch}
        if do := attacks.attack if order.do in _ATTACKS else doers.get(order.do):
            do(draft, figure, order)
            return True
        if order.do == "reload" and gun:
            guns.set_shots(
                draft, figure, gun, guns.shots_left(figure, gun) + arms.number(gun, "reload_shots", guns.magazine(gun))
            )
        elif order.do == "assist" and target:
            state.affect(draft, target.id, ASSISTED, None)
        elif order.do == "aid" and target:
            arms.rise(draft, target)
        elif order.do == "brace":
            state.affect(draft, figure.id, BRACED, state.end_of_next_turn(figure))
        elif order.do == "disengage":
            state.affect(draft, figure.id, _DISENGAGED, state.start_of_next_turn(figure))
        return False

    # Moving

    def tariff(self, encounter: Encounter, figure: Figure) -> Tariff:
        rules = rules_of(encounter)
        return gaits.free_turning(encounter.board, rules.terrain, rules.movement.hex_feet)

    def why_stuck(self, encounter: Encounter, figure: Figure) -> str:
        return "" if _speed(encounter, figure) > 0 else f"{figure.name} has no speed left"

    def gait(self, encounter: Encounter, figure: Figure, order: Order) -> Gait | None:
        feet = max(_speed(encounter, figure), Fraction(1))
        return Gait(rules_of(encounter).actions[MOVE].ap, feet, keeps=True) if order.do == MOVE else None

    def bands(self, encounter: Encounter, figure: Figure, points: Fraction) -> Sequence[Fraction]:
        """One Move, and two."""
        left = figure.counters.get(state.GROUND, ZERO) if figure.mark(state.ACTING) else ZERO
        return [
            left + moves * _speed(encounter, figure)
            for moves in ((0, 1) if left >= rules_of(encounter).movement.hex_feet else (1, 2))
        ]

    def warn(
        self, encounter: Encounter, figure: Figure, order: Order, steps: Sequence[Step], short_by: Fraction
    ) -> tuple[str, tuple[Hex, ...]]:
        poses = [figure.pose, *(step.pose for step in steps if step.pose)]
        drawn: dict[str, Hex] = {}
        for before, after in pairwise(poses):
            drawn = {
                foe.name: before.at for foe in _given_an_opening(encounter, figure, before, after) if not foe.hidden
            } | drawn
        opening = f"Gives {', '.join(sorted(drawn))} an opportunity" if drawn else ""
        return ". ".join(filter(None, (_strain(figure, short_by), opening))), tuple(set(drawn.values()))

    def before_step(self, draft: Draft, figure: Figure, order: Order, step: Step, bought: int) -> None:
        moves = state.uses(figure, MOVE)
        for foe in _given_an_opening(draft.encounter, figure, figure.pose, step.pose) if step.pose else ():
            # One move gives each foe one opening, however many hexes it covers.
            if not state.uses(draft[figure.id], f"{_PROVOKED} {moves}", foe.id):
                state.use(draft, figure.id, f"{_PROVOKED} {moves}", foe.id)
                reactions.provoke(draft, Trigger(SWING, foe.id, figure.id, f"{figure.name} moves away from {foe.name}"))

    # Fighting

    def why_out_of_reach(self, encounter: Encounter, figure: Figure, foe: Figure) -> str | None:
        return arms.why_out_of_reach(encounter, figure, foe, guns.as_fired(arms.in_hand(figure)))

    def reach(self, figure: Figure) -> frozenset[int]:
        return arms.reach_of(guns.as_fired(arms.in_hand(figure)))

    def strike(self, encounter: Encounter, figure: Figure, foe: Figure) -> Order | None:
        weapon = arms.in_hand(figure)
        if guns.is_stowed(figure, weapon):
            return Order(figure.id, "switch", weapon=weapon.name)
        if guns.is_gun(weapon) and not guns.shots_left(figure, weapon):
            return Order(figure.id, "reload")
        do = "shoot" if guns.is_gun(weapon) else "swing"
        return None if self.why_out_of_reach(encounter, figure, foe) else Order(figure.id, do, target=foe.id)

    def reactions(self, encounter: Encounter, trigger: Trigger) -> list[Choice]:
        return offers.open_reactions(encounter, trigger)

    def react(self, draft: Draft, trigger: Trigger, order: Order | None) -> None:
        if order:
            state.use(draft, order.figure, REACTED)
            state.use(draft, order.figure, order.do)
        points = int(order.ap or 0) if order else 0
        if trigger.kind == DODGE:
            attacks.after_dodge(draft, trigger, points)
        elif trigger.kind == SWOOP:
            attacks.after_swoop(draft, trigger, points)
        elif order:
            attacks.attack(draft, draft[order.figure], order)

    def answer(self, draft: Draft, reply: Reply) -> None:
        if reply.question.task.kind == _ORDER:
            log_roll(draft, reply, f"{reply.question.prompt}: {arms.result(reply)}")
            state.set_rank(draft, reply.question.figure, arms.result(reply))
        else:
            (attacks.answer if reply.question.task.kind in attacks.KINDS else contests.answer)(draft, reply)


def _as_meant(figure: Figure, order: Order) -> Order:
    """Every system takes `attack`. Here it is a shot or a swing, by the weapon."""
    if order.do != ATTACK:
        return order
    return replace(order, do="shoot" if guns.is_gun(arms.in_hand(figure, order.weapon)) else "swing")


def _reserves(figure: Figure) -> int:
    return int(figure.counters.get(_RESERVES, state.score(figure, _RESERVES)))


def _exhaustion(figure: Figure) -> int:
    return int(figure.counters.get(_EXHAUSTION, state.score(figure, _EXHAUSTION)))


def _strain(figure: Figure, past_cap: Fraction) -> str:
    points = max(0, math.ceil(past_cap))
    reserves = min(points, _reserves(figure))
    costs = [
        f"{count} {what}"
        for count, what in ((reserves, "from its reserves"), (points - reserves, "exhaustion"))
        if count
    ]
    return f"Past its cap: {' and '.join(costs)}" if costs else ""


def _speed(encounter: Encounter, figure: Figure) -> Fraction:
    """The feet that one Move buys."""
    rules = rules_of(encounter).movement
    base = state.score(figure, "speed", rules.speed) - state.effect_value(figure, LEG_HIT)
    dashes = state.uses(figure, "dash") if figure.mark(state.ACTING) else 0
    return max(0, base) * (1 + dashes * rules.dash)


def _given_an_opening(encounter: Encounter, figure: Figure, before: Pose, after: Pose) -> list[Figure]:
    if state.effect(figure, _DISENGAGED) or figure.hidden:
        return []
    rules, found = rules_of(encounter).movement, []
    for foe in (foe for foe in encounter.figures.values() if foe.is_foe_of(figure) and not foe.down):
        was, will_be = (foe.at.distance(nearest_hex(replace(figure, pose=pose), foe.at)) for pose in (before, after))
        if was < will_be and was <= rules.hexes(max(rules.shot_feet, rules.near_feet)):
            gun = guns.at_hand(foe, Order(foe.id, SHOOT), gun=True)
            found += [foe] * (was <= rules.hexes(rules.near_feet) or bool(gun and guns.shots_left(foe, gun)))
    return found
