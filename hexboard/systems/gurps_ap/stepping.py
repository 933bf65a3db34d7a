"""The steps that are paid at one instant. They are taken together, so the roster's order decides nothing."""

from collections import defaultdict
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from hexboard.basics.exact import amount
from hexboard.dice import Dice
from hexboard.geometry import Hex
from hexboard.model import DiceMode, Draft, Figure, FigureId, Plan, Pose, Tone
from hexboard.model.figure_events import Changed
from hexboard.spatial import walls_of
from hexboard.systems.gurps.sheet import stats_of
from hexboard.systems.gurps.wounds import AIM
from hexboard.systems.gurps_ap import agenda
from hexboard.systems.gurps_ap.breaking_off import interrupt_move
from hexboard.systems.gurps_ap.words import DEFENCES, ENGAGE, MOVE
from hexboard.timeline import Outcome


class Mover(Struct, frozen=True):
    figure: Figure
    plan: Plan
    to: Pose
    stays: bool  # its route ends in the hex that it enters

    @property
    def closes(self) -> bool:
        return self.stays and self.plan.order.close


class Halt(Struct, frozen=True):
    why: str
    by: Figure | None = None
    deadlock: bool = False


def take_steps(draft: Draft, plans: list[Plan]) -> None:
    movers = [_mover(draft[plan.order.figure], plan) for plan in plans]
    entering = {mover.figure.id: mover for mover in movers if mover.to.at != mover.figure.at}
    halts = _halts(draft, entering) if entering else {}
    for mover in movers:
        if halt := halts.get(mover.figure.id):
            _halt(draft, mover, halt)
        else:
            _arrive(draft, mover)
    _alert_watchers(draft, [mover for key, mover in entering.items() if key not in halts])


def _mover(figure: Figure, plan: Plan) -> Mover:
    assert plan.step and plan.step.pose
    to = plan.step.pose
    return Mover(figure, plan, to, all(step.pose.at == to.at for step in plan.ahead if step.pose))


def _halts(draft: Draft, entering: dict[FigureId, Mover]) -> dict[FigureId, Halt]:
    """Who does not get in. One who is halted stays put and may halt another, so this goes round until quiet."""
    halts = {key: halt for key, mover in entering.items() if (halt := _barred(draft, mover))}
    holders: dict[Hex, list[Figure]] = defaultdict(list)
    for figure in draft.encounter.figures.values():
        if not figure.down:
            holders[figure.at].append(figure)
    while True:
        going = {key: mover for key, mover in entering.items() if key not in halts}
        found = {key: halt for key, mover in going.items() if (halt := _held(mover, holders, going))}
        found = found or _contests(draft, going)
        if not found:
            return halts
        halts |= found


def _barred(draft: Draft, mover: Mover) -> Halt | None:
    board, at = draft.encounter.board, mover.figure.at
    if mover.to.at not in board or board.terrain_at(mover.to.at).blocked:
        return Halt("the ground is blocked")
    way = at.directions_to(mover.to.at)[0]
    return Halt("a wall or door is in the way") if walls_of(board).bar(board.layout, at, way) else None


def _held(mover: Mover, holders: dict[Hex, list[Figure]], going: dict[FigureId, Mover]) -> Halt | None:
    for other in sorted(holders.get(mover.to.at, ()), key=lambda other: other.name):
        is_foe, leaving = other.is_foe_of(mover.figure), going.get(other.id)
        if leaving and not (is_foe and leaving.to.at == mover.figure.at):
            continue
        if (is_foe or mover.stays) and not mover.closes:
            return Halt(f"{other.name} is in the way", other)
    return None


def _contests(draft: Draft, going: dict[FigureId, Mover]) -> dict[FigureId, Halt]:
    by_hex: dict[Hex, list[Mover]] = defaultdict(list)
    for mover in going.values():
        by_hex[mover.to.at].append(mover)
    halts: dict[FigureId, Halt] = {}
    for at in sorted(by_hex):
        rivals = [mover for mover in by_hex[at] if any(_clash(mover, other) for other in by_hex[at])]
        if not rivals:
            continue
        winner = _winner(draft, rivals)
        label = draft.encounter.board.layout.label(at)
        for mover in rivals:
            if winner is None:
                halts[mover.figure.id] = Halt(f"nobody gets to {label} first", deadlock=True)
            elif _clash(mover, winner):
                halts[mover.figure.id] = Halt(f"{winner.figure.name} gets to {label} first", winner.figure)
    return halts


def _clash(one: Mover, other: Mover) -> bool:
    if one is other or one.closes or other.closes:
        return False
    return one.figure.is_foe_of(other.figure) or (one.stays and other.stays)


def _winner(draft: Draft, rivals: list[Mover]) -> Mover | None:
    def rank(mover: Mover) -> tuple[Fraction, int]:
        return mover.figure.tempo.rate, stats_of(mover.figure).dx

    best = max(map(rank, rivals))
    tied = sorted((mover for mover in rivals if rank(mover) == best), key=lambda mover: mover.figure.at)
    if len(tied) == 1:
        return tied[0]
    if any(draft.encounter.dice_of(mover.figure) is DiceMode.OFF for mover in tied):
        return None
    return tied[draft.roll(Dice(1, len(tied)))[0] - 1]


def _halt(draft: Draft, mover: Mover, halt: Halt) -> None:
    figure, plan = mover.figure, mover.plan
    if halt.by and halt.by.is_foe_of(figure):
        for each in (halt.by, figure):
            reveal(draft, each.id)
    if plan.order.do == ENGAGE and not halt.deadlock:
        agenda.restep(draft, plan, ())
    elif plan.order.do in DEFENCES:
        draft.log(figure, f"{figure.name} cannot retreat: {halt.why}")
        plan = agenda.restep(draft, plan, plan.ahead[1:], replace(plan.order, retreat=False))
        if not plan.steps:
            agenda.end(draft, plan, Outcome.INTERRUPTED)
    else:
        interrupt_move(draft, plan, halt.why)


def _arrive(draft: Draft, mover: Mover) -> None:
    figure, plan = mover.figure, mover.plan
    draft.place(figure.id, mover.to)
    if mover.to.at != figure.at:
        draft.unmark(figure.id, AIM)
    if plan.order.via[:1] == (mover.to.at,):
        plan = agenda.reorder(draft, plan, replace(plan.order, via=plan.order.via[1:]))
    plan = agenda.step_done(draft, plan)
    if plan.step is None and plan.order.do != ENGAGE:
        agenda.end(draft, plan)
        if plan.order.do == MOVE:
            layout = draft.encounter.board.layout
            where = f"{layout.label(mover.to.at)} facing {layout.facing_name(mover.to.facing)}"
            draft.log(figure, f"{figure.name} arrives at {where} ({amount(plan.progress.spent)} AP)")


def reveal(draft: Draft, figure_id: FigureId) -> None:
    if draft[figure_id].hidden:
        draft.emit(Changed(figure_id, hidden=False))
        draft.log(draft[figure_id], f"{draft[figure_id].name} is revealed", tone=Tone.ALERT)


def _alert_watchers(draft: Draft, arrivals: list[Mover]) -> None:
    for watcher in [figure for figure in draft.encounter.figures.values() if figure.watch]:
        watched = watcher.watch or ()
        foes = [m.figure for m in arrivals if m.to.at in watched and m.figure.is_foe_of(watcher)]
        if names := sorted(foe.name for foe in foes if not foe.hidden):
            draft.emit(Changed(watcher.id, watch=None))
            draft.log(
                watcher, f"{watcher.name}'s hold ends: {', '.join(names)} entered the watched hexes", tone=Tone.ALERT
            )
