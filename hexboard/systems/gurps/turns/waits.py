"""Wait: the one manoeuvre that can interrupt another figure's active phase."""

from msgspec.structs import replace

from hexboard.basics.errors import Refusal
from hexboard.model import Draft, Encounter, Figure, Mark, Order, Pose
from hexboard.model.figure_events import Changed
from hexboard.systems.declared import Choice
from hexboard.systems.gurps.turns import attacks
from hexboard.systems.gurps.turns.names import ALL_OUT, ATTACK, FEINT, MANOEUVRE, WAIT
from hexboard.systems.turns import state
from hexboard.systems.turns.triggers import Trigger, choice, provoke


def begin(draft: Draft, figure: Figure, order: Order) -> None:
    draft.mark(figure.id, Mark(WAIT, word=order.variant, other=order.target, turn=state.start_of_next_turn(figure)))
    if order.watch:
        draft.emit(Changed(figure.id, watch=order.watch))
    foe = "a foe to enter its hexes" if order.watch else "a foe to come into reach"
    trigger = "the GM's word" if order.variant else foe
    draft.log(figure, f"{figure.name} waits for {trigger}")


def notice_step(draft: Draft, mover: Figure, before: Pose) -> None:
    encounter = draft.encounter
    for figure in encounter.figures.values():
        mark = figure.mark(WAIT)
        if not mark or mark.word or mark.other not in (None, mover.id) or not figure.is_foe_of(mover) or mover.hidden:
            continue
        in_reach = [
            not attacks.why_out_of_reach(encounter, figure, replace(mover, pose=pose)) for pose in (before, mover.pose)
        ]
        if any(at in figure.watch for at in mover.hexes) if figure.watch else in_reach == [False, True]:
            provoke(draft, Trigger(WAIT, figure.id, mover.id, f"{mover.name} sets off {figure.name}'s Wait"))


def set_off(draft: Draft, figure: Figure, order: Order) -> None:
    if not figure.mark(WAIT) or order.target is None:
        raise Refusal(f"{figure.name} is not waiting")
    provoke(draft, Trigger(WAIT, figure.id, order.target, f"{figure.name}'s Wait is set off"))


def choices(encounter: Encounter, trigger: Trigger) -> list[Choice]:
    if not encounter.figures[trigger.reactor].mark(WAIT) or encounter.figures[trigger.provoker].down:
        return []
    options = (
        (ATTACK, "", "Attack"),
        (ALL_OUT, "skill", "All-out, for skill"),
        (ALL_OUT, "damage", "All-out, for damage"),
        (FEINT, "", "Feint"),
    )
    return [
        choice(Order(trigger.reactor, do, target=trigger.provoker, variant=variant), text)
        for do, variant, text in options
    ]


def interrupt(draft: Draft, trigger: Trigger, order: Order | None) -> None:
    """One that lets the moment go by is still waiting."""
    if order:
        draft.unmark(order.figure, WAIT)
        draft.emit(Changed(order.figure, watch=None))
        if turn := draft[order.figure].mark(MANOEUVRE):
            draft.mark(order.figure, replace(turn, word=order.do))
        attacks.attack(draft, draft[order.figure], order)
