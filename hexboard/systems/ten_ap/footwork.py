"""Moving, disengaging, running and charging, and the free strikes that they draw."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

from hexboard.basics.errors import NoRoute
from hexboard.basics.exact import ONE, ZERO
from hexboard.geometry import Hex
from hexboard.model import Draft, Encounter, Figure, Order, Pose, Step
from hexboard.model.orders import MOVE
from hexboard.pathing import Tariff, Walker
from hexboard.systems.kit.crowds import nearest_hex
from hexboard.systems.protocol import Finder
from hexboard.systems.ten_ap import actions
from hexboard.systems.ten_ap.names import CHARGE, DISENGAGE, HEXES_CHARGED, RUN
from hexboard.systems.ten_ap.rules import rules_of
from hexboard.systems.turns import Footwork, gaits, reach, weapons
from hexboard.systems.turns.gaits import Gait
from hexboard.systems.turns.triggers import LeftReach


class TenFootwork(Footwork):
    gaits = ((MOVE, "Move"), (DISENGAGE, "Disengage"), (RUN, "Run"))
    priced_gaits = (MOVE, DISENGAGE, RUN)
    ground_unit = "hexes"

    def tariff(self, encounter: Encounter, figure: Figure) -> Tariff:
        rules = rules_of(encounter)
        return gaits.free_turning(encounter.board, rules.terrain, rules.actions[MOVE].ap)

    def why_stuck(self, encounter: Encounter, figure: Figure) -> str:
        return f"{figure.name} is knocked down, and must shake first" if actions.is_knocked_down(figure) else ""

    def gait(self, encounter: Encounter, figure: Figure, order: Order) -> Gait | None:
        moves = rules_of(encounter).movement
        if order.do == RUN:
            return Gait(rules_of(encounter).actions[RUN].ap, moves.run_hexes, once=True)
        if order.do == CHARGE:
            return Gait(ZERO, moves.charge_hexes, once=True)
        return Gait() if order.do in (MOVE, DISENGAGE) else None

    def route(
        self, encounter: Encounter, figure: Figure, order: Order, walker: Walker, find: Finder
    ) -> tuple[Step, ...]:
        prices, target = rules_of(encounter).actions, encounter.figure(order.target)
        if order.do in (MOVE, DISENGAGE):
            steps = super().route(encounter, figure, order, walker, find)
            return gaits.scaled(steps, prices[DISENGAGE].ap / prices[MOVE].ap) if order.do == DISENGAGE else steps
        # A run or charge is counted in hexes, not points.
        to = order.to or figure.at
        if order.do == CHARGE and target and order.to is None:
            line = figure.at.line_to(nearest_hex(target, figure.at))
            to = line[max(0, len(line) - 1 - max(weapons.reach_of(weapons.in_hand(figure)), default=1))]
        if why := walker.why_not_stop(to):
            raise NoRoute(why)
        return gaits.scaled(gaits.along_the_line(walker, to, order.facing), ONE / prices[MOVE].ap)

    def warn(
        self, encounter: Encounter, figure: Figure, order: Order, steps: Sequence[Step], short_by: Fraction
    ) -> tuple[str, tuple[Hex, ...]]:
        poses = [figure.pose, *(step.pose for step in steps if step.pose)]
        drawn = {
            foe.name: before.at
            for before, after in reversed(list(pairwise(poses)))
            for foe in _left_behind(encounter, figure, before, after)
            if not foe.hidden
        }
        if not drawn or order.do == DISENGAGE:
            return "", ()
        return f"Draws a free strike from {', '.join(sorted(drawn))}. G disengages", tuple(
            dict.fromkeys(drawn.values())
        )

    def before_step(self, draft: Draft, figure: Figure, order: Order, to: Pose, bought: int) -> None:
        if order.do == CHARGE:
            draft.count(figure.id, HEXES_CHARGED, 1 + (0 if bought else figure.counters.get(HEXES_CHARGED, 0)))
        if order.do == DISENGAGE:
            return
        for foe in _left_behind(draft.encounter, figure, figure.pose, to):
            draft.put_off(LeftReach(foe.id, figure.id, f"{figure.name} leaves {foe.name}'s reach"))


def _left_behind(encounter: Encounter, figure: Figure, before: Pose, after: Pose) -> list[Figure]:
    foes = reach.whose_reach_it_leaves(encounter, figure, before, after)
    return [foe for foe in foes if not actions.is_knocked_down(foe)]
