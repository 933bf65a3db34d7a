from contextlib import suppress
from fractions import Fraction

from msgspec.structs import asdict, replace

from hexboard.basics.errors import BadInput, NoRoute, one_of
from hexboard.basics.exact import ZERO, amount
from hexboard.model import (
    Draft,
    Encounter,
    Figure,
    Mark,
    Order,
    Pose,
    Posture,
    Reply,
    RuleFile,
    Step,
    Stride,
    Task,
)
from hexboard.model.figure_events import Changed
from hexboard.model.orders import MOVE
from hexboard.pathing import Goal, Tariff, Walker, route_cost
from hexboard.systems.crowds import crowd_now, yards_between
from hexboard.systems.declared import Choice, Field, Offer, Option, Steer
from hexboard.systems.gurps import blows, contests, readying, resolving, wounds
from hexboard.systems.gurps.rules import PRONE_TWO_HEXES
from hexboard.systems.gurps.scores import base_dodge
from hexboard.systems.gurps.sheet import FIGURE_FIELDS, arms_of, stats_of
from hexboard.systems.gurps.weapons import WEAPON_FIELDS
from hexboard.systems.gurps_turns import defending, fighting, moving, offers, turn_order, waiting
from hexboard.systems.gurps_turns import rules as names
from hexboard.systems.gurps_turns.defending import DEFENCES, DOUBLE
from hexboard.systems.gurps_turns.offers import EFFECT, LASTS, STUN, TRIGGER
from hexboard.systems.gurps_turns.rules import ATTACKS, FROZEN, GUARD, MANOEUVRE, SEQUENCES, STEP, Rules, rules_of
from hexboard.systems.protocol import Finder, Json
from hexboard.systems.rolls import DEFENCE_ROLL
from hexboard.systems.turns import Book, state
from hexboard.systems.turns.arms import yes_or_no
from hexboard.systems.turns.book import Trigger
from hexboard.systems.turns.engaging import striking_places
from hexboard.systems.turns.gaits import TURN_KEYS, WAY_NAMES, Gait
from hexboard.systems.turns.rules import OTHER

_STEPS = {"Up": ("step", 0), "Left": ("step", -1), "Right": ("step", 1), "Down": ("sidestep", 3)}
_STEPS |= {"Shift+Left": ("sidestep", -1), "Shift+Right": ("sidestep", 1), "Z": ("sidestep", -2), "C": ("sidestep", 2)}
_VARIANTS = {
    names.ALL_OUT: ("skill", "damage"),
    names.ALL_OUT_DEFENSE: (*reversed(DEFENCES), DOUBLE),
    names.CONCENTRATE: ("", *LASTS),
    names.WAIT: ("", TRIGGER),
    EFFECT: tuple(LASTS),
}
_PLAIN = {names.READY: readying.ready, names.AIM: readying.aim, names.POSTURE: readying.change_position}


class GurpsTurns(Book):
    schema = Rules
    figure_fields = (*FIGURE_FIELDS, Field("combat_reflexes", "Combat Reflexes", yes_or_no, "no"))
    weapon_fields = WEAPON_FIELDS
    options = (Option("sequence", "Turn sequence", "Fixed once, as the fight begins", SEQUENCES), PRONE_TWO_HEXES)
    unit, round_name = "MP", "Turn"
    gaits = ((MOVE, "Move"), (STEP, "Step"))
    steering = (
        *(Steer(key, f"{kind} {WAY_NAMES[way]}", Stride(kind, hexsides=way)) for key, (kind, way) in _STEPS.items()),
        *TURN_KEYS,
    )
    steering_hints = ("↑ ← → step", "Shift+← →, ↓, Z, C sidestep", "Q / E turn")
    move_kinds = ("step", "sidestep", "turn")
    own_orders, at_once = (STEP, *DEFENCES), (EFFECT, TRIGGER, STUN)
    only_reactions, situational = DEFENCES, (names.AIM, names.FEINT)
    reaction_names = {name: (name,) for name in (*DEFENCES, names.ATTACK, names.ALL_OUT, names.FEINT)}
    blows = (*ATTACKS, names.FEINT)
    ends_at_zero = False

    def rules(self, source: Encounter | RuleFile) -> Rules:
        return rules_of(source)

    def costs(self, rules: RuleFile) -> list[tuple[str, str]]:
        table = rules_of(rules)
        ground = [
            (f"{name.capitalize()} ground", f"+{amount(each.plus)}")
            for name, each in table.terrain.items()
            if each.plus
        ]
        return [*((kind.title(), amount(cost)) for kind, cost in asdict(table.moves).items()), *ground]

    def scores(self, encounter: Encounter, figure: Figure) -> dict[str, Json]:
        stats = stats_of(figure)
        return {
            "base_move": str(stats.base_move),
            "move": str(stats.move),
            **{key: getattr(stats, key) for key in ("st", "dx", "iq", "ht", "fp", "dr")},
            "dodge": base_dodge(rules_of(encounter).blows, figure),
        }

    def headline(self, encounter: Encounter, figure: Figure) -> list[tuple[str, str]]:
        stats = stats_of(figure)
        fp = f"{amount(stats.fp - figure.fatigue)}/{stats.fp}"
        return [("Speed", amount(stats.base_move)), ("Move", amount(self.allowance(encounter, figure))), ("FP", fp)]

    def weapon_line(self, encounter: Encounter, figure: Figure) -> str:
        arms = arms_of(figure)
        return f"{arms} · {readying.shots_left(figure, arms)}/{arms.shots}" if arms.range else str(arms)

    def offers(self, encounter: Encounter, figure: Figure) -> list[Offer]:
        return offers.offers(encounter, figure)

    def max_hp(self, figure: Figure) -> int:
        return stats_of(figure).hp

    def conditions(self, encounter: Encounter, figure: Figure) -> list[str]:
        kept = {
            wounds.AIM: "aimed ×{}",
            names.EVALUATE: "evaluate +{}",
            contests.FEINTED: "feinted −{}",
            names.WAIT: "waiting",
        }
        own = [kept[mark.name].format(mark.value) for mark in figure.marks if mark.name in kept and not figure.down]
        return [*wounds.conditions(rules_of(encounter).blows, figure), *own]

    def resting(self, encounter: Encounter, figure: Figure) -> str:
        turn = state.turns_taken(figure)
        return f"Reactive {turn}: {', '.join(defending.allowed(encounter, figure)) or 'no defence'}" if turn else ""

    def range_modifier(self, encounter: Encounter, yards: int) -> int | None:
        return rules_of(encounter).blows.range_modifier(yards)

    # Turns

    def take_place(self, draft: Draft, figure: Figure) -> None:
        turn_order.take_place(draft, figure, str(self.option(draft.encounter, "sequence")))

    def allowance(self, encounter: Encounter, figure: Figure) -> Fraction:
        return moving.move_of(encounter, figure)

    def open_turn(self, draft: Draft, figure: Figure) -> None:
        draft.count(figure.id, state.POINTS, self.allowance(draft.encounter, figure))
        draft.mark(
            figure.id, Mark(MANOEUVRE, word=names.DO_NOTHING, at=figure.at, turn=state.start_of_next_turn(figure))
        )
        if figure.watch is not None:
            draft.emit(Changed(figure.id, watch=None))
        if wounds.is_stunned(figure):
            draft.log(figure, f"{figure.name} is stunned, and does nothing")
            state.finish_turn(draft, figure.id)
        elif state.effect(figure, FROZEN):
            turn_order.try_to_thaw(draft, figure)

    def close_turn(self, draft: Draft, figure: Figure) -> None:
        """Aim, Evaluate and a feint count only for the manoeuvre that follows them."""
        did = defending.manoeuvre_of(figure)
        for name, keeps in ((wounds.AIM, (names.AIM, names.WAIT)), (names.EVALUATE, (names.EVALUATE,))):
            if did not in keeps:
                draft.unmark(figure.id, name)
        for other in draft.encounter.figures.values() if did != names.FEINT else ():
            draft.unmark(other.id, contests.FEINTED, figure.id)

    def is_stunned(self, figure: Figure) -> bool:
        return wounds.is_stunned(figure)

    def prone_takes_two_hexes(self, encounter: Encounter) -> bool:
        return bool(self.option(encounter, PRONE_TWO_HEXES.key))

    def expire(self, draft: Draft, figure: Figure, mark: Mark) -> None:
        wounds.expire(draft, figure.id, mark)

    def surprise(self, draft: Draft, figure: Figure, order: Order) -> None:
        state.affect(draft, figure.id, FROZEN, None)

    def knock_out(self, draft: Draft, figure: Figure) -> None:
        wounds.fell(draft, figure.id, dead=False)

    def recover(self, draft: Draft, figure: Figure) -> None:
        state.end_effect(draft, figure.id, FROZEN)
        wounds.revive(draft, rules_of(draft.encounter).blows, figure.id)

    def review(self, draft: Draft, figure: Figure) -> None:
        wounds.review(draft, rules_of(draft.encounter).blows, figure.id)

    # Orders

    def check(self, encounter: Encounter, figure: Figure, order: Order) -> Order:
        if order.do == names.POSTURE and order.posture is None:
            raise BadInput("a change of posture needs 'posture'")
        if order.do == TRIGGER and order.target is None:
            raise BadInput(f"{order.do} needs a 'target'")
        if order.do in (names.DO_NOTHING, names.POSTURE) and (order.to or order.steps):
            raise BadInput(f"{order.do} allows no step")
        variants = _VARIANTS.get(order.do)
        return replace(order, variant=one_of("variant", order.variant or variants[0], variants)) if variants else order

    def may_begin(self, encounter: Encounter, figure: Figure, order: Order) -> bool:
        """After a step, only a manoeuvre that allows one can follow in the same turn."""
        steps = order.do == STEP or order.to is not None or bool(order.steps)
        return not (state.uses(figure, STEP) and (steps or order.do in names.WITHOUT_A_STEP))

    def cost(self, encounter: Encounter, figure: Figure, order: Order) -> Fraction:
        return ZERO if order.do == OTHER else super().cost(encounter, figure, order)

    def deeds(self, encounter: Encounter, figure: Figure, order: Order) -> tuple[Step, ...]:
        return super().deeds(encounter, figure, order) * (
            order.turns if order.do in (names.CONCENTRATE, names.AIM, names.EVALUATE) else 1
        )

    def weight(self, encounter: Encounter, figure: Figure, step: Step, points: Fraction) -> Fraction:
        """A manoeuvre fills most of what is left of the active phase."""
        return points if step.pose else 8 * (state.points(figure) + 1)

    def before_step(self, draft: Draft, figure: Figure, order: Order, step: Step, bought: int) -> None:
        if order.do != STEP and (turn := figure.mark(MANOEUVRE)):
            draft.mark(figure.id, replace(turn, word=order.do))

    def after_move(self, draft: Draft, figure: Figure, before: Pose, *, last: bool, order: Order) -> None:
        if last and order.do == MOVE:
            state.finish_turn(draft, figure.id)
        if figure.at != before.at:
            waiting.notice_step(draft, figure, before)

    def act(self, draft: Draft, figure: Figure, order: Order, *, last: bool) -> bool:
        state.finish_turn(draft, figure.id)
        rules, target, next_turn = (
            rules_of(draft.encounter),
            draft.encounter.figure(order.target),
            state.start_of_next_turn(figure),
        )
        if order.do in self.blows:
            fighting.attack(draft, figure, order)
        elif order.do in _PLAIN:
            draft.log(figure, f"{figure.name} {_PLAIN[order.do](draft, figure, order)}")
        elif order.do == names.WAIT:
            waiting.begin(draft, figure, order)
        elif order.do == names.ALL_OUT_DEFENSE:
            draft.mark(figure.id, Mark(GUARD, word=order.variant, turn=next_turn))
            draft.log(figure, f"{figure.name} defends all out: {order.variant}")
        elif order.do == names.EVALUATE and target:
            so_far = figure.mark(names.EVALUATE)
            bonus = min(
                1 + (so_far.value if so_far and so_far.other == target.id else 0), rules.manoeuvres.most_evaluate
            )
            draft.mark(figure.id, Mark(names.EVALUATE, value=bonus, other=target.id))
            draft.log(figure, f"{figure.name} evaluates {target.name}: +{bonus}")
        elif order.do == names.CONCENTRATE:
            draft.log(figure, f"{figure.name} {'finishes' if last else 'is'} concentrating", order.label)
            if last and order.variant:
                self.rule(draft, target or figure, replace(order, do=EFFECT))
            if last and order.fp:
                wounds.tire(draft, rules.blows, figure.id, order.fp, order.label)
        else:
            return False
        return True

    def rule(self, draft: Draft, figure: Figure, order: Order) -> None:
        if order.do == TRIGGER:
            waiting.set_off(draft, figure, order)
            return
        if order.do == STUN:
            wounds.stun(draft, figure.id)
            draft.log(figure, f"{figure.name} is stunned", order.note)
            return
        # A turn ends with its reactive phase, which is as the next one begins.
        name, turn = order.label or "effect", state.start_of_next_turn(figure) + (order.variant == "next_turn")
        state.affect(draft, figure.id, name, turn)
        draft.log(figure, f"{name.capitalize()} lasts on {figure.name} until the end of {LASTS[order.variant]}")

    # Moving

    def tariff(self, encounter: Encounter, figure: Figure) -> Tariff:
        return moving.tariff(encounter, figure)

    def gait(self, encounter: Encounter, figure: Figure, order: Order) -> Gait | None:
        closes = order.close and order.target is not None and not state.uses(figure, STEP)
        if not (order.do == MOVE or order.to or order.steps or order.facing is not None or closes):
            return None
        if order.do in (MOVE, names.MOVE_AND_ATTACK, names.ALL_OUT):
            return Gait(dearest_step=self.allowance(encounter, figure))
        return Gait(ZERO, moving.step_of(encounter, figure), once=True)

    def route(
        self, encounter: Encounter, figure: Figure, order: Order, walker: Walker, find: Finder
    ) -> tuple[Step, ...]:
        target, goal = encounter.figure(order.target), Goal.at(order.to or figure.at, order.facing)
        if target and order.close and order.to is None:
            if not fighting.why_out_of_reach(encounter, figure, target, order.weapon):
                return ()
            goal = striking_places(self, encounter, figure, target)
        if order.do in (MOVE, names.MOVE_AND_ATTACK):
            return moving.route(encounter, figure, goal, find)
        return (
            moving.rush(encounter, figure, walker, goal)
            if order.do == names.ALL_OUT
            else moving.single_step(figure, walker, goal)
        )

    # Fighting

    def why_out_of_reach(self, encounter: Encounter, figure: Figure, foe: Figure) -> str | None:
        return fighting.why_out_of_reach(encounter, figure, foe)

    def reach(self, figure: Figure) -> frozenset[int]:
        return frozenset() if arms_of(figure).range else arms_of(figure).reach

    def strike(self, encounter: Encounter, figure: Figure, foe: Figure) -> Order | None:
        arms, attack = arms_of(figure), Order(figure.id, names.ATTACK, target=foe.id)
        if readying.readies_needed(figure, arms):
            return Order(figure.id, names.READY)
        if figure.posture is not Posture.STANDING and not arms.range:
            return Order(figure.id, names.POSTURE, posture=Posture.STANDING)
        for facing in (figure.facing, *figure.at.directions_to(foe.at)):
            if figure.is_large and facing != figure.facing:
                break  # it may have no room to swing round, which only a route can tell
            if not self.why_out_of_reach(encounter, replace(figure, pose=Pose(figure.at, facing)), foe):
                return attack if facing == figure.facing else replace(attack, facing=facing)
        step = moving.step_of(encounter, figure)
        if not arms.range and not state.uses(figure, STEP) and yards_between(figure, foe) <= step + max(arms.reach):
            with suppress(NoRoute):
                walker = self.walker(encounter, figure, crowd_now(encounter, figure))
                if (
                    route_cost(moving.single_step(figure, walker, striking_places(self, encounter, figure, foe)))
                    <= step
                ):
                    return replace(attack, close=True)
        return None

    def reactions(self, encounter: Encounter, trigger: Trigger) -> list[Choice]:
        return (
            waiting.choices(encounter, trigger) if trigger.kind == names.WAIT else defending.choices(encounter, trigger)
        )

    def react(self, draft: Draft, trigger: Trigger, order: Order | None) -> None:
        (waiting.interrupt if trigger.kind == names.WAIT else defending.defend)(draft, trigger, order)

    def resume(self, draft: Draft, task: Task) -> None:
        (defending.on_target if task.kind == blows.ON_TARGET else resolving.resume)(draft, task)

    def answer(self, draft: Draft, reply: Reply) -> None:
        if handle := {DEFENCE_ROLL: defending.answer, **turn_order.ANSWERS}.get(reply.question.task.kind):
            handle(draft, reply)
        else:
            resolving.answer(draft, rules_of(draft.encounter).blows, reply)
