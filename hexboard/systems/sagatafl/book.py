from collections.abc import Sequence
from fractions import Fraction

from msgspec.structs import replace

from hexboard.basics.codec import decode
from hexboard.basics.errors import BadInput, Refusal
from hexboard.basics.exact import ONE, ZERO, amount
from hexboard.dice import Dice
from hexboard.geometry import Hex
from hexboard.model import Draft, Encounter, Figure, Order, Reply, RuleFile, Step
from hexboard.model.figure_events import Changed
from hexboard.model.orders import MOVE
from hexboard.pathing import Tariff, Walker
from hexboard.systems.declared import Choice, Need, Offer, Option, Shelf
from hexboard.systems.protocol import Finder, Json
from hexboard.systems.sagatafl import blows, points
from hexboard.systems.sagatafl.blows import DEFENCES
from hexboard.systems.sagatafl.rules import (
    FIGURE_FIELDS,
    RDS,
    REFLEXES,
    SKILL,
    WEAPON_FIELDS,
    Rules,
    entry,
    rules_of,
)
from hexboard.systems.turns import Book, arms, gaits, reactions, state
from hexboard.systems.turns.book import SURPRISED, Trigger
from hexboard.systems.turns.engaging import striking_places
from hexboard.systems.turns.gaits import Gait
from hexboard.systems.turns.rules import OTHER

RUN, CHARGE, BANK, TACTICAL_STRIKE = "run", "charge", "bank", "tactical_strike"
_STRIKES = ("punch", "kick", TACTICAL_STRIKE, "attack", "precise_strike", CHARGE, "power_strike")
_MOVES = "moves"


class Sagatafl(Book):
    schema = Rules
    figure_fields, weapon_fields = FIGURE_FIELDS, WEAPON_FIELDS
    options = (
        Option("surprised_rd", "RD when surprised", "For the Reflexes roll. The higher is the harder", RDS),
        Option("danger_sense_rd", "RD when surprised, with Danger Sense", "For the Reflexes roll", RDS),
    )
    ground_unit = "hexes"
    gaits = ((MOVE, "Walk"), (RUN, "Run"))
    priced_gaits, own_orders, situational = (MOVE, RUN), (BANK,), (*DEFENCES, TACTICAL_STRIKE)
    reaction_names = {name: (name,) for name in situational}
    blows = _STRIKES
    counts_down = True

    def rules(self, source: Encounter | RuleFile) -> Rules:
        return rules_of(source)

    def costs(self, rules: RuleFile) -> list[tuple[str, str]]:
        table = rules_of(rules)
        return [
            (
                f"{table.label(name)}, Speed Factor 0 to 9",
                f"{amount(table.price(name, 0))} to {amount(table.price(name, 9))}",
            )
            for name, action in table.actions.items()
            if action.cost and not action.ap
        ]

    def scores(self, encounter: Encounter, figure: Figure) -> dict[str, Json]:
        defaults = {"reflexes": REFLEXES, "speed_factor": 0, "bank_size": 1}
        return {key: state.score(figure, key, default) for key, default in defaults.items()}

    def state(self, encounter: Encounter, figure: Figure) -> dict[str, Json]:
        saved = points.banked(figure)
        return {"banked": int(saved) if saved.denominator == 1 else str(saved)}

    def headline(self, encounter: Encounter, figure: Figure) -> list[tuple[str, str]]:
        return [
            ("AP", amount(state.points(figure))),
            ("Bank", f"{amount(points.banked(figure))}/{points.bank_size(figure)}"),
            ("Speed", str(state.score(figure, "speed_factor"))),
            ("Fatigue", str(figure.fatigue)),
        ]

    def weapon_line(self, encounter: Encounter, figure: Figure) -> str:
        weapon = arms.in_hand(figure)
        return f"{weapon.name} {arms.number(weapon, 'skill', SKILL)}d12 · {arms.damage_dice(weapon, Dice(1))}"

    def offers(self, encounter: Encounter, figure: Figure) -> list[Offer]:
        labels = {
            "attack": "Attack",
            "precise_strike": "Precise",
            "power_strike": "Power",
            CHARGE: "Charge",
            "punch": "Punch",
            "kick": "Kick",
        }
        orders = {do: Order(figure.id, do) for do in labels}
        keys = {"attack": "A", CHARGE: "R"}
        strikes = [
            Offer(labels[do], order, self.cost(encounter, figure, order), Need.TARGET, key=keys.get(do, ""))
            for do, order in orders.items()
        ]
        room = points.bank_size(figure) - points.banked(figure)
        deposits = tuple(Offer(f"{n} AP", Order(figure.id, BANK, ap=Fraction(n))) for n in range(1, int(room) + 1))
        others = [
            replace(
                strikes[0],
                label=f"Attack with {weapon.name}…",
                order=replace(orders["attack"], weapon=weapon.name),
                shelf=Shelf.WEAPON,
                key="",
            )
            for weapon in figure.sheet.weapons
            if weapon is not arms.in_hand(figure)
        ]
        return [*strikes, *others, *[Offer("Bank", Order(figure.id, BANK), variants=deposits)] * bool(deposits)]

    # The count

    def take_place(self, draft: Draft, figure: Figure) -> None:
        key = "danger_sense_rd" if state.score(figure, "danger_sense") else "surprised_rd"
        points.roll_for_points(draft, figure, int(self.option(draft.encounter, key)))

    def priority(self, figure: Figure) -> Fraction:
        return points.priority(figure)

    def allowance(self, encounter: Encounter, figure: Figure) -> Fraction:
        return Fraction(rules_of(encounter).initiative.without_dice)

    def most_in_a_turn(self, encounter: Encounter, figure: Figure) -> Fraction:
        return points.most_to_hope_for(encounter, figure)

    def open_turn(self, draft: Draft, figure: Figure) -> None:
        """Its points were rolled as the round began."""

    def surprise(self, draft: Draft, figure: Figure, order: Order) -> None:
        state.affect(draft, figure.id, SURPRISED, None)

    # Orders

    def check(self, encounter: Encounter, figure: Figure, order: Order) -> Order:
        if order.do == BANK and (order.ap is None or order.ap > points.bank_size(figure)):
            raise BadInput(f"bank needs 'ap', up to {figure.name}'s Bank size of {points.bank_size(figure)}")
        return arms.as_a_charge(encounter, figure, order) if order.do == CHARGE else order

    def may_begin(self, encounter: Encounter, figure: Figure, order: Order) -> bool:
        affordable = (order.ap or 0) <= state.points(figure)
        if order.do == BANK and affordable and (order.ap or 0) + points.banked(figure) > points.bank_size(figure):
            raise Refusal(f"{figure.name}'s Bank holds only {points.bank_size(figure)}")
        return True

    def cost(self, encounter: Encounter, figure: Figure, order: Order) -> Fraction:
        if order.do in (BANK, OTHER):
            return order.ap or ZERO
        return rules_of(encounter).price(order.do, state.score(figure, "speed_factor"))

    def act(self, draft: Draft, figure: Figure, order: Order, *, last: bool) -> bool:
        if order.do == BANK:
            points.set_bank(draft, figure, points.banked(figure) + (order.ap or 0))
            draft.log(figure, f"{figure.name} banks {amount(order.ap or 0)} AP")
        elif order.do in _STRIKES:
            if order.do == CHARGE:
                self._tire(draft, figure, CHARGE)
            blows.strike(draft, draft[figure.id], order)
        return order.do in (BANK, *_STRIKES)

    # Moving

    def tariff(self, encounter: Encounter, figure: Figure) -> Tariff:
        return gaits.free_turning(encounter.board, rules_of(encounter).terrain, ONE)

    def gait(self, encounter: Encounter, figure: Figure, order: Order) -> Gait | None:
        rules, factor = rules_of(encounter), state.score(figure, "speed_factor")
        if order.do == CHARGE:
            return Gait(ZERO, rules.movement.run_hexes, once=True)
        if order.do == RUN:
            return Gait(rules.price(RUN, factor), rules.movement.run_hexes, once=not order.in_parts)
        return (
            Gait(rules.price(MOVE, factor), rules.movement.walk_hexes, once=not order.in_parts)
            if order.do == MOVE
            else None
        )

    def route(
        self, encounter: Encounter, figure: Figure, order: Order, walker: Walker, find: Finder
    ) -> tuple[Step, ...]:
        if order.do == CHARGE and order.to is None and (target := encounter.figure(order.target)):
            return find(striking_places(self, encounter, figure, target))
        return super().route(encounter, figure, order, walker, find)

    def bands(self, encounter: Encounter, figure: Figure, points: Fraction) -> Sequence[Fraction]:
        moves = rules_of(encounter).movement
        return sorted((moves.walk_hexes, moves.run_hexes))

    def warn(
        self, encounter: Encounter, figure: Figure, order: Order, steps: Sequence[Step], short_by: Fraction
    ) -> tuple[str, tuple[Hex, ...]]:
        moves = sum(fare.bought for fare in gaits.fares(self.gait(encounter, figure, order), steps, ZERO))
        fatigue = sum(_fatigue(encounter, order.do, state.uses(figure, _MOVES) + n) for n in range(moves))
        return f"Costs {fatigue} fatigue in one round" if fatigue else "", ()

    def before_step(self, draft: Draft, figure: Figure, order: Order, step: Step, bought: int) -> None:
        for _ in range(bought * (order.do != CHARGE)):
            self._tire(draft, draft[figure.id], order.do)
        for foe in arms.whose_reach_it_leaves(draft.encounter, figure, figure.pose, step.pose) if step.pose else ():
            reactions.provoke(
                draft, Trigger(TACTICAL_STRIKE, foe.id, figure.id, f"{figure.name} leaves {foe.name}'s reach")
            )

    def _tire(self, draft: Draft, figure: Figure, do: str) -> None:
        if fatigue := _fatigue(draft.encounter, do, state.uses(figure, _MOVES)):
            draft.emit(Changed(figure.id, fatigue=figure.fatigue + fatigue))
            draft.log(figure, f"{figure.name} takes {fatigue} fatigue")
        state.use(draft, figure.id, _MOVES)

    # Reactions

    def reactions(self, encounter: Encounter, trigger: Trigger) -> list[Choice]:
        figure, found = encounter.figures[trigger.reactor], []
        if trigger.kind == TACTICAL_STRIKE:
            order = Order(figure.id, TACTICAL_STRIKE, target=trigger.provoker)
            found += [reactions.choice(order, "Tactical strike", self.cost(encounter, figure, order))] * (
                not encounter.figures[trigger.provoker].down
            )
        else:
            blow = decode(trigger.facts, blows.Blow)
            for defence in DEFENCES:
                if dice := blows.defence_dice(figure, defence, blow):
                    order, odds = Order(figure.id, defence), blows.chance_to_hold(encounter, dice, blow)
                    found.append(
                        reactions.choice(
                            order, f"{defence.title()} {dice}d12", self.cost(encounter, figure, order), odds
                        )
                    )
        within_means = (each for each in found if (each.cost or 0) <= state.points(figure) + points.banked(figure))
        return sorted(
            (each for each in within_means if each.odds != 0), key=lambda each: (-(each.odds or 0), each.cost)
        )

    def pay_for_reaction(self, draft: Draft, figure: Figure, cost: Fraction) -> None:
        in_hand = min(cost, state.points(figure))
        self.pay(draft, figure, in_hand)
        points.set_bank(draft, figure, points.banked(figure) - (cost - in_hand))

    def react(self, draft: Draft, trigger: Trigger, order: Order | None) -> None:
        if trigger.kind != TACTICAL_STRIKE:
            blows.defend(draft, trigger, order)
        elif order:
            blows.strike(draft, draft[order.figure], order)

    def answer(self, draft: Draft, reply: Reply) -> None:
        (points.answer if reply.question.task.kind == points.INITIATIVE else blows.answer)(draft, reply)


def _fatigue(encounter: Encounter, do: str, earlier_moves: int) -> int:
    rules = rules_of(encounter).movement
    return {RUN: rules.run_fatigue, CHARGE: rules.charge_fatigue}.get(do, 0) + entry(
        rules.repeat_fatigue, earlier_moves
    )
