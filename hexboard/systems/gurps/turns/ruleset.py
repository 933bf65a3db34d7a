"""GURPS turns: its answers to the questions that every system with turns asks."""

from collections.abc import Iterable
from fractions import Fraction

from msgspec.structs import replace

from hexboard.basics.errors import NoRoute
from hexboard.basics.exact import ZERO
from hexboard.model import Draft, Encounter, Figure, Mark, Order, Params, Pose, Posture, Reply, RollKind, Step, Task
from hexboard.model.figure_events import Changed
from hexboard.pathing import route_cost
from hexboard.systems.declared import Advice, Choice
from hexboard.systems.gurps.combat import readiness, wounds
from hexboard.systems.gurps.combat.blows import Blow, OnTarget
from hexboard.systems.gurps.combat.marks import Aim, Failing, Shock
from hexboard.systems.gurps.combat.options import ADVANCED_OPTIONS
from hexboard.systems.gurps.combat.params import (
    AllOutParams,
    PostureParams,
    WeaponParams,
    arms_in,
    retreats,
)
from hexboard.systems.gurps.combat.rules import PRONE_TWO_HEXES
from hexboard.systems.gurps.combat.scores import armament
from hexboard.systems.gurps.combat.sheet import FIGURE_FIELDS, SCORES, arms_of, stats_of
from hexboard.systems.gurps.combat.traits import TRAIT_SCORES
from hexboard.systems.gurps.combat.weapons import WEAPON_FIELDS
from hexboard.systems.gurps.combat.wounds import why_not_adopt
from hexboard.systems.gurps.turns import attacks, defences, manoeuvres, movement, names, turn_order, waits
from hexboard.systems.gurps.turns.advice import advice
from hexboard.systems.gurps.turns.defences import Attacked
from hexboard.systems.gurps.turns.display import GurpsDisplay
from hexboard.systems.gurps.turns.footwork import GurpsFootwork
from hexboard.systems.gurps.turns.marks import Evaluating, Frozen, Manoeuvre
from hexboard.systems.gurps.turns.params import ACTIONS, WITH_A_STEP
from hexboard.systems.gurps.turns.rules import COMBAT_REFLEXES, SEQUENCE, Rules, rules_of
from hexboard.systems.kit.crowds import crowd_now, yards_between
from hexboard.systems.kit.names import OTHER
from hexboard.systems.kit.rolls import rolling
from hexboard.systems.turns import Ruleset, state
from hexboard.systems.turns.reach import closing_in
from hexboard.systems.turns.rules import chosen
from hexboard.systems.turns.triggers import Trigger


class GurpsTurns(Ruleset):
    schema, footwork, display = Rules, GurpsFootwork(), GurpsDisplay()
    figure_fields = (*FIGURE_FIELDS, COMBAT_REFLEXES)
    weapon_fields = WEAPON_FIELDS
    options = (SEQUENCE, PRONE_TWO_HEXES, *ADVANCED_OPTIONS)
    scores, actions, plain_action = (*SCORES, *TRAIT_SCORES), ACTIONS, WITH_A_STEP
    unit, round_name = "MP", "Turn"
    own_orders = (names.STEP, *names.DEFENCES)
    gm_words = (names.EFFECT, names.TRIGGER, names.STUN, names.INITIATIVE)
    only_reactions = names.DEFENCES
    reaction_names = {name: (name,) for name in (*names.DEFENCES, names.ATTACK, names.ALL_OUT, names.FEINT)}
    blows = names.BLOWS
    ends_at_zero = False

    # Turns

    take_place = staticmethod(turn_order.take_place)
    allowance = staticmethod(movement.points_for_a_move)

    def open_turn(self, draft: Draft, figure: Figure) -> None:
        draft.count(figure.id, state.POINTS, movement.points_for_a_move(draft.encounter, figure))
        until = state.start_of_next_turn(figure)
        draft.mark(figure.id, Manoeuvre(names.DO_NOTHING, figure.at, turn=until))
        if figure.watch is not None:
            draft.emit(Changed(figure.id, watch=None))
        if wounds.is_stunned(figure):
            draft.log(figure, f"{figure.name} is stunned, and does nothing")
            state.finish_turn(draft, figure.id)
        elif figure.mark(Frozen):
            turn_order.try_to_thaw(draft, figure)
        if figure.mark(Failing) and rolling(draft, figure):
            draft.put_off(wounds.HealthCheck(figure.id, wounds.Peril.FAILING))

    def close_turn(self, draft: Draft, figure: Figure) -> None:
        """Aim, Evaluate and a feint count only for the manoeuvre that follows them."""
        did = defences.manoeuvre_of(figure)
        for kind, keeps in ((Aim, (names.AIM, names.WAIT)), (Evaluating, (names.EVALUATE,))):
            if did not in keeps:
                draft.unmark(figure.id, kind)
        if did != names.FEINT:
            attacks.end_feints_by(draft, figure)
        if did in names.BLOWS:
            # A wound from a Wait has already spoilt this turn's blow, and must not spoil the next.
            for shock in figure.marks_of(Shock):
                if shock.until is not None and shock.until <= draft.now + 1:
                    draft.remove_mark(figure.id, shock)

    def expire(self, draft: Draft, figure: Figure, mark: Mark) -> None:
        if isinstance(mark, Failing):
            draft.mark(figure.id, Failing())  # it is rolled for as each of its turns begins
        else:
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
        return super().deeds(encounter, figure, order) * manoeuvres.turns_for(figure, order)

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
        draft.mark(figure.id, Frozen())

    def knock_out(self, draft: Draft, figure: Figure) -> None:
        wounds.fell(draft, figure.id, dead=False)

    def recover(self, draft: Draft, figure: Figure) -> None:
        draft.unmark(figure.id, Frozen)
        wounds.revive(draft, rules_of(draft.encounter).blows, figure.id)

    def review(self, draft: Draft, figure: Figure) -> None:
        wounds.review(draft, rules_of(draft.encounter).blows, figure.id)

    # Fighting

    why_out_of_reach = staticmethod(attacks.why_out_of_reach)
    reach = staticmethod(attacks.melee_reach)
    armament = staticmethod(armament)

    def range_modifier(self, encounter: Encounter, yards: int) -> int | None:
        return rules_of(encounter).blows.range_modifier(yards)

    def strike(self, encounter: Encounter, figure: Figure, foe: Figure, params: Params | None = None) -> Order | None:
        arms, attack = arms_of(figure), Order(figure.id, names.ATTACK, target=foe.id, params=params)
        if (wanted := arms_in(figure, attack)).name != arms.name:
            return Order(figure.id, names.READY, params=WeaponParams(wanted.name))
        if readiness.readies_needed(figure, arms):
            return Order(figure.id, names.READY)
        if figure.posture is not Posture.STANDING and not arms.range and not why_not_adopt(figure, Posture.STANDING):
            return Order(figure.id, names.POSTURE, params=PostureParams(Posture.STANDING))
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
        return (
            defences.choices(encounter, trigger) if isinstance(trigger, Attacked) else waits.choices(encounter, trigger)
        )

    def as_ordered(self, ordered: Order, offered: Order) -> Order | None:
        if offered.do in names.DEFENCES:
            return offered if retreats(ordered) or not retreats(offered) else None
        same_variant = ordered.of(AllOutParams).variant == offered.of(AllOutParams).variant
        return super().as_ordered(ordered, offered) if same_variant else None

    def react(self, draft: Draft, trigger: Trigger, order: Order | None) -> None:
        if isinstance(trigger, Attacked):
            defences.defend(draft, trigger, order)
        elif order:
            waits.interrupt(draft, order)

    def resume(self, draft: Draft, task: Task) -> None:
        if isinstance(task, OnTarget):
            defences.offer_defences(draft, task.blow, rolled=True)
        else:
            task.resume(draft)

    def answer(self, draft: Draft, reply: Reply) -> None:
        task = reply.question.task
        # A defence is used up as it is rolled, so the second of two counts only if it is needed.
        if isinstance(task, Blow) and reply.question.kind is RollKind.DEFENCE:
            state.use(draft, task.target, task.guards[0].defence)
        task.answer(draft, reply)
