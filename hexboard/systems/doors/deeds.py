"""What an order to a door does once it is paid for."""

from msgspec.structs import replace

from hexboard.geometry import Hex
from hexboard.model import Draft, Figure, FigureId, Order, OrderedTask, Reply, RollKind, Tone, Wall
from hexboard.model.map_events import WallsChanged
from hexboard.spatial.doors import door_name
from hexboard.systems.doors.orders import after, deeds_by_name, doors_at_hand, why_not
from hexboard.systems.effects.rolls import is_made, roll_for
from hexboard.systems.inspector import Inspector
from hexboard.systems.kit.door_params import FORCE, OPEN, DoorParams
from hexboard.systems.kit.rolls import log_roll, modifiers, rolling


class Forcing(OrderedTask, frozen=True, tag="doors.forcing"):
    figure: FigureId
    to: Hex


def carry_out(inspector: Inspector, usual_roll: str, draft: Draft, order: Order) -> None:
    figure, to = draft.encounter.figure(order.figure), order.of(DoorParams).to
    if figure is None or to is None:
        return
    board, deed = draft.encounter.board, deeds_by_name(draft.encounter.rules).get(order.name, OPEN)
    doors = doors_at_hand(board, figure.hexes, to)
    if why := why_not(board, figure.name, deed, doors, to):
        draft.log(figure, f"{figure.name} cannot {deed} it: {why}", tone=Tone.ALERT)
    elif deed != FORCE or draft.rehearsal or all(door.open for door in doors):
        work(draft, figure, deed, doors)
    elif not rolling(draft, figure):
        draft.log(figure, f"{figure.name} tries {door_name(board, doors[0])}: the dice are off", tone=Tone.ALERT)
    else:
        roll = roll_for(inspector, draft.encounter, figure, doors[0].force) if doors[0].force else None
        roll = roll or roll_for(inspector, draft.encounter, figure, usual_roll)
        assert roll is not None
        roll = replace(roll, modifiers=(*roll.modifiers, *modifiers((order.note or "GM", order.modifier))))
        prompt = f"{figure.name}: roll to force {door_name(board, doors[0])}"
        draft.ask(figure.id, prompt, Forcing(figure.id, to, rolls=order.rolls), roll, RollKind.ATTACK)


def forcing_rolled(inspector: Inspector, draft: Draft, task: Forcing, reply: Reply) -> None:
    figure, made = draft[task.figure], is_made(inspector, reply)
    log_roll(draft, reply, f"{figure.name} {'breaks the door in' if made else 'fails to force the door'}")
    if made and (doors := doors_at_hand(draft.encounter.board, figure.hexes, task.to)):
        work(draft, figure, FORCE, doors)


def work(draft: Draft, figure: Figure, deed: str, doors: list[Wall]) -> None:
    name = door_name(draft.encounter.board, doors[0])
    if changed := tuple(after(deed, door) for door in doors if after(deed, door) != door):
        draft.emit(WallsChanged(changed))
        draft.log(figure, f"{figure.name} {deed}s {name}")
    else:
        draft.log(figure, f"{figure.name} has no need to {deed} {name}")
