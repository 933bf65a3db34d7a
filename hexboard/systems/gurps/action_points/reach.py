"""Whether an attack on the clock gets to its target."""

from msgspec.structs import replace

from hexboard.model import Encounter, Figure, Plan, Pose
from hexboard.systems.gurps.action_points.marks import Retreated
from hexboard.systems.gurps.action_points.names import ENGAGE
from hexboard.systems.gurps.combat.params import arms_in
from hexboard.systems.gurps.combat.scores import why_cannot_strike


def as_aimed_at(target: Figure, plan: Plan) -> Figure:
    """A blow follows a retreat, so it is judged against the hex that was left."""
    retreat = target.mark(Retreated, plan.id)
    return replace(target, pose=Pose(retreat.left, target.facing)) if retreat else target


def why_short(encounter: Encounter, attacker: Figure, plan: Plan) -> str | None:
    """Why the attack would not reach if it landed now."""
    target = encounter.figure(plan.order.target)
    if target is None:
        return None
    return why_cannot_strike(encounter.board, arms_in(attacker, plan.order), attacker, as_aimed_at(target, plan))


def must_hold_back(encounter: Encounter, attacker: Figure, plan: Plan) -> bool:
    """Close and attack never swings at air."""
    return plan.order.do == ENGAGE and why_short(encounter, attacker, plan) is not None
