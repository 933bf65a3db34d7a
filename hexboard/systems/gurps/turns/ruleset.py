"""GURPS turns: its answers to the questions that every system with turns asks."""

from collections.abc import Iterable
from fractions import Fraction

from msgspec.structs import replace

from hexboard.basics.errors import NoRoute
from hexboard.basics.exact import ZERO
from hexboard.model import Draft, Encounter, Figure, Mark, Order, Pose, Posture, Reply, Step, Task
from hexboard.model.figure_events import Changed
from hexboard.pathing import route_cost
from hexboard.systems.declared import Advice, Choice, Field
from hexboard.systems.gurps.combat import blows, contests, readiness, resolving, wounds
from hexboard.systems.gurps.combat.rules import PRONE_TWO_HEXES
from hexboard.systems.gurps.combat.sheet import FIGURE_FIELDS, arms_of, stats_of
from hexboard.systems.gurps.combat.weapons import WEAPON_FIELDS
from hexboard.systems.gurps.turns import attacks, defences, manoeuvres, movement, names, turn_order, waits
from hexboard.systems.gurps.turns.advice import advice
from hexboard.systems.gurps.turns.display import GurpsDisplay
from hexboard.systems.gurps.turns.footwork import GurpsFootwork
from hexboard.systems.gurps.turns.rules import SEQUENCE, Rules, rules_of
from hexboard.systems.kit.crowds import crowd_now, yards_between
from hexboard.systems.kit.names import OTHER
from hexboard.systems.kit.rolls import DEFENCE_ROLL
from hexboard.systems.turns import Ruleset, state
from hexboard.systems.turns.fields import yes_or_no
from hexboard.systems.turns.reach import closing_in
from hexboard.systems.turns.rules import chosen
from hexboard.systems.turns.triggers import Trigger


class GurpsTurns(Ruleset):
    schema, footwork, display = Rules, GurpsFootwork(), GurpsDisplay()
    figure_fields = (*FIGURE_FIELDS, Field("combat_reflexes", "Combat Reflexes", yes_or_no, "no"))
    weapon_fields = WEAPON_FIELDS
    options = (SEQUENCE, PRONE_TWO_HEXES)
    unit, round_name = "MP", "Turn"
    own_orders = (names.STEP, *names.DEFENCES)
    gm_words = (names.EFFECT, names.TRIGGER, names.STUN)
    only_reactions = names.DEFENCES
    reaction_names = {name: (name,) for name in (*names.DEFENCES, names.ATTACK, names.ALL_OUT, names.FEINT)}
    blows = names.BLOWS
    ends_at_zero = False

    # Turns

    take_place = staticmethod(turn_order.take_place)
    allowance = staticmethod(movement.move_of)

    def open_turn(self, draft: Draft, figure: Figure) -> None:
        draft.count(figure.id, state.POINTS, movement.move_of(draft.encounter, figure))
        until = state.start_of_next_turn(figure)
        draft.mark(figure.id, Mark(names.MANOEUVRE, word=names.DO_NOTHING, at=figure.at, turn=until))
        if figure.watch is not None:
            draft.emit(Changed(figure.id, watch=None))
        if wounds.is_stunned(figure):
            draft.log(figure, f"{figure.name} is stunned, and does nothing")
            state.finish_turn(draft, figure.id)
        elif state.effect(figure, names.FROZEN):
            turn_order.try_to_thaw(draft, figure)

    def close_turn(self, draft: Draft, figure: Figure) -> None:
        """Aim, Evaluate and a feint count only for the manoeuvre that follows them."""
        did = defences.manoeuvre_of(figure)
        for name, keeps in ((wounds.AIM, (names.AIM, names.WAIT)), (names.EVALUATE, (names.EVALUATE,))):
            if did not in keeps:
                draft.unmark(figure.id, name)
        for other in draft.encounter.figures.values() if did != names.FEINT else ():
            draft.unmark(other.id, contests.FEINTED, figure.id)

    def expire(self, draft: Draft, figure: Figure, mark: Mark) -> None:
        wounds.expire(draft, figure.id, mark)

    # Orders

    check = staticmethod(manoeuvres.check)
    may_begin = staticmethod(manoeuvres.may_begin)
    begin = staticmethod(manoeuvres.begin)
    act = staticmethod(manoeuvres.act)
    take_word = staticmethod(manoeuvres.take_word)

    def cost(self, encounter: Encounter, figure: Figure, order: Order) -> Fraction:
        return ZERO if order.do == OTHER else super().cost(encounter, figure, order)

    def deeds(self, encounter: Encounter, figure: Figure, order: Order) -> tuple[Step, ...]:
        turns = order.turns if order.do in (names.CONCENTRATE, names.AIM, names.EVALUATE) else 1
        return super().deeds(encounter, figure, order) * turns

    def weight(self, encounter: Encounter, figure: Figure, step: Step, points: Fraction) -> Fraction:
        """A manoeuvre fills most of what is left of the active phase."""
        return points if step.pose else 8 * (state.points(figure) + 1)

    # A figure's condition

    is_stunned = staticmethod(wounds.is_stunned)

    def max_hp(self, figure: Figure) -> int:
        return stats_of(figure).hp

    def prone_takes_two_hexes(self, encounter: Encounter) -> bool:
        return bool(chosen(encounter, rules_of(encounter), PRONE_TWO_HEXES))

    def surprise(self, draft: Draft, figure: Figure, order: Order) -> None:
        state.affect(draft, figure.id, names.FROZEN, None)

    def knock_out(self, draft: Draft, figure: Figure) -> None:
        wounds.fell(draft, figure.id, dead=False)

    def recover(self, draft: Draft, figure: Figure) -> None:
        state.end_effect(draft, figure.id, names.FROZEN)
        wounds.revive(draft, rules_of(draft.encounter).blows, figure.id)

    def review(self, draft: Draft, figure: Figure) -> None:
        wounds.review(draft, rules_of(draft.encounter).blows, figure.id)

    # Fighting

    why_out_of_reach = staticmethod(attacks.why_out_of_reach)
    reach = staticmethod(attacks.melee_reach)

    def range_modifier(self, encounter: Encounter, yards: int) -> int | None:
        return rules_of(encounter).blows.range_modifier(yards)

    def strike(self, encounter: Encounter, figure: Figure, foe: Figure) -> Order | None:
        arms, attack = arms_of(figure), Order(figure.id, names.ATTACK, target=foe.id)
        if readiness.readies_needed(figure, arms):
            return Order(figure.id, names.READY)
        if figure.posture is not Posture.STANDING and not arms.range:
            return Order(figure.id, names.POSTURE, posture=Posture.STANDING)
        for facing in (figure.facing, *figure.at.directions_to(foe.at)):
            if figure.is_large and facing != figure.facing:
                break  # it may have no room to swing round, which only a route can tell
            if not self.why_out_of_reach(encounter, replace(figure, pose=Pose(figure.at, facing)), foe):
                return attack if facing == figure.facing else replace(attack, facing=facing)
        return replace(attack, close=True) if self._can_step_into_reach(encounter, figure, foe) else None

    def _can_step_into_reach(self, encounter: Encounter, figure: Figure, foe: Figure) -> bool:
        arms, step = arms_of(figure), movement.step_of(encounter, figure)
        if arms.range or state.uses(figure, names.STEP) or yards_between(figure, foe) > step + max(arms.reach):
            return False
        walker = closing_in(self.footwork.walker(encounter, figure, crowd_now(encounter, figure)), arms.reach, foe)
        try:
            return (
                route_cost(movement.single_step(figure, walker, attacks.places_to_strike(encounter, figure, foe)))
                <= step
            )
        except NoRoute:
            return False

    def advice(self, encounter: Encounter, figure: Figure, foe: Figure) -> Iterable[Advice]:
        return advice(encounter, figure, foe)

    def reactions(self, encounter: Encounter, trigger: Trigger) -> list[Choice]:
        return (waits.choices if trigger.kind == names.WAIT else defences.choices)(encounter, trigger)

    def react(self, draft: Draft, trigger: Trigger, order: Order | None) -> None:
        (waits.interrupt if trigger.kind == names.WAIT else defences.defend)(draft, trigger, order)

    def resume(self, draft: Draft, task: Task) -> None:
        (defences.on_target if task.kind == blows.ON_TARGET else resolving.resume)(draft, task)

    def answer(self, draft: Draft, reply: Reply) -> None:
        if handle := {DEFENCE_ROLL: defences.answer, **turn_order.ANSWERS}.get(reply.question.task.kind):
            handle(draft, reply)
        else:
            resolving.answer(draft, rules_of(draft.encounter).blows, reply)
