"""The moving that each manoeuvre allows."""

from msgspec.structs import replace

from hexboard.basics.exact import ZERO
from hexboard.model import Draft, Encounter, Figure, Order, Pose, Step, Stride
from hexboard.model.orders import MOVE
from hexboard.pathing import Goal, Tariff, Walker
from hexboard.systems.declared import Steer
from hexboard.systems.gurps.combat import holds
from hexboard.systems.gurps.combat.names import DODGE, SLAM
from hexboard.systems.gurps.combat.params import arms_in
from hexboard.systems.gurps.turns import attacks, movement, names, turn_order, waits
from hexboard.systems.gurps.turns.marks import Manoeuvre
from hexboard.systems.gurps.turns.params import GuardParams
from hexboard.systems.kit.influences import with_dearer_steps
from hexboard.systems.protocol import Finder
from hexboard.systems.turns import Footwork, state
from hexboard.systems.turns.gaits import TURN_KEYS, WAY_NAMES, Gait

_STEPS = {"Up": ("step", 0), "Left": ("step", -1), "Right": ("step", 1), "Down": ("sidestep", 3)}
_STEPS |= {"Shift+Left": ("sidestep", -1), "Shift+Right": ("sidestep", 1), "Z": ("sidestep", -2), "C": ("sidestep", 2)}


class GurpsFootwork(Footwork):
    gaits = ((MOVE, "Move"), (names.STEP, "Step"))
    steering = (
        *(Steer(key, f"{kind} {WAY_NAMES[way]}", Stride(kind, hexsides=way)) for key, (kind, way) in _STEPS.items()),
        *TURN_KEYS,
    )
    steering_hints = ("↑ ← → step", "Shift+← →, ↓, Z, C sidestep", "Q / E turn")
    move_kinds = ("step", "sidestep", "turn")

    def tariff(self, encounter: Encounter, figure: Figure) -> Tariff:
        return with_dearer_steps(figure, movement.tariff(encounter, figure))

    why_stuck = staticmethod(holds.why_held_fast)

    def gait(self, encounter: Encounter, figure: Figure, order: Order) -> Gait | None:
        closes = order.close and order.target is not None and not state.uses(figure, names.STEP)
        if not (order.do == MOVE or order.to or order.steps or order.facing is not None or closes):
            return None
        if order.do in (MOVE, names.MOVE_AND_ATTACK, names.ALL_OUT, SLAM) or _dodges_far(encounter, figure, order):
            return Gait(dearest_step=movement.move_of(encounter, figure))
        return Gait(ZERO, movement.step_of(encounter, figure), once=True)

    def route(
        self, encounter: Encounter, figure: Figure, order: Order, walker: Walker, find: Finder
    ) -> tuple[Step, ...]:
        target, goal = encounter.figure(order.target), Goal.at(order.to or figure.at, order.facing)
        if target and order.close and order.to is None:
            if not attacks.why_out_of_reach(encounter, figure, target, arms_in(figure, order)):
                return ()
            goal = attacks.places_to_strike(encounter, figure, target, arms_in(figure, order))
        if order.do in (MOVE, names.MOVE_AND_ATTACK, SLAM):
            return movement.route(encounter, figure, goal, find)
        if order.do == names.ALL_OUT:
            return movement.rush(encounter, figure, walker, goal)
        if _dodges_far(encounter, figure, order):
            return movement.dodging(encounter, figure, goal, find)
        return movement.single_step(figure, walker, goal)

    def after_step(self, draft: Draft, figure: Figure, order: Order, before: Pose, *, last: bool) -> None:
        if last and order.do == MOVE:
            turn_order.end_manoeuvre(draft, figure)
        if figure.at != before.at:
            if turn := figure.mark(Manoeuvre):
                draft.mark(figure.id, replace(turn, hexes=turn.hexes + 1))
            holds.end_broken_holds(draft, figure.id)
            waits.notice_step(draft, figure, before)


def _dodges_far(encounter: Encounter, figure: Figure, order: Order) -> bool:
    """An All-Out Defense for Dodge may go further than a step."""
    if order.do != names.ALL_OUT_DEFENSE or order.of(GuardParams).variant != DODGE or order.to is None:
        return False
    return figure.at.distance(order.to) > movement.step_of(encounter, figure)
