"""Keeping concentration through a wound, a defence or a grapple."""

from hexboard.model import Draft, Encounter, Figure, FigureId, Plan, Reply, Task
from hexboard.systems.gurps.combat import options
from hexboard.systems.gurps.combat.marks import Jolt, Jolted
from hexboard.systems.gurps.combat.params import concentrates
from hexboard.systems.gurps.combat.rules import combat_rules
from hexboard.systems.gurps.combat.success import against_attribute, verdict
from hexboard.systems.kit.rolls import log_roll, rolling


class Distraction(Task, frozen=True, tag="gurps.distraction"):
    figure: FigureId

    def resume(self, draft: Draft) -> None:
        figure = draft.encounter.figure(self.figure)
        if figure and concentration_of(figure):
            penalty = combat_rules(draft.encounter).blows.distraction
            roll = against_attribute(draft.encounter, figure, "will", ("distracted", penalty))
            draft.ask(figure.id, f"{figure.name}: roll Will or lose concentration", self, roll)

    def answer(self, draft: Draft, reply: Reply) -> None:
        made = verdict(reply).succeeds
        log_roll(draft, reply, f"{draft[self.figure].name} {'keeps' if made else 'loses'} concentration")
        if not made:
            draft.mark(self.figure, Jolted(Jolt.DISTRACTED))


def concentration_of(figure: Figure) -> Plan | None:
    """The concentration that it has begun and not finished."""
    return next(
        (plan for plan in figure.plans[:6] if concentrates(plan.order) and plan.progress.start is not None), None
    )


def would_be_distracted(encounter: Encounter, figure: Figure) -> bool:
    return concentration_of(figure) is not None and options.is_on(encounter, options.DISTRACTION)


def distract(draft: Draft, figure_id: FigureId) -> None:
    if would_be_distracted(draft.encounter, draft[figure_id]) and rolling(draft, draft[figure_id]):
        draft.put_off(Distraction(figure_id))
