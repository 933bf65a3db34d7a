"""The names of the orders to a door, and checking one as it is given."""

from msgspec.structs import replace

from hexboard.basics.caches import by_identity
from hexboard.basics.errors import Refusal
from hexboard.geometry import Hex
from hexboard.model import Board, Encounter, FigureId, How, Order, RuleFile, Wall
from hexboard.spatial.doors import door_name, doors_between
from hexboard.systems.kit.action_rules import rows_in
from hexboard.systems.kit.door_params import DEEDS, FORCE, LOCK, OPEN, SHUT, UNLOCK, DoorParams
from hexboard.systems.kit.names import OTHER
from hexboard.systems.kit.params import points_of
from hexboard.systems.protocol import Advisor


@by_identity(16)
def deeds_by_name(rules: RuleFile) -> dict[str, str]:
    """Where a rule file has an `open` of its own, a door's is `open_door`, and so on."""
    own = rows_in(rules).rules
    names = {f"{deed}_door" if deed in own else deed: deed for deed in DEEDS}
    return {name: deed for name, deed in names.items() if name not in own}


def door_order(encounter: Encounter, figure: FigureId, deed: str, to: Hex) -> Order:
    """`to` is the hex beyond the door."""
    name = deed if deed in deeds_by_name(encounter.rules) else f"{deed}_door"
    return Order(figure, name, params=DoorParams(to=to))


def deeds_for(door: Wall) -> tuple[str, ...]:
    """Those that make sense as it is."""
    if door.open:
        return (SHUT,)
    return (FORCE, UNLOCK) if door.locked else (OPEN, LOCK)


def resolved(advisor: Advisor, encounter: Encounter, order: Order) -> Order:
    """The order as its system takes it. Raises Refusal."""
    figure, deed = encounter.figures[order.figure], deeds_by_name(encounter.rules)[order.name]
    to = order.of(DoorParams).to or order.to
    if to is None:
        raise Refusal(f"{order.name} needs 'to', the hex beyond the door")
    # Behind other orders or at a later time, it is judged when its moment comes.
    if order.when is None and (not figure.plans or order.how is not How.QUEUE):
        doors = doors_at_hand(encounter.board, figure.hexes, to)
        if why := why_not(encounter.board, figure.name, deed, doors, to):
            raise Refusal(why)
    price = points_of(order) or points_of(advisor.opening_a_door(encounter, figure))
    label = order.label or f"{deed.capitalize()} a door"
    return replace(order, do=OTHER, action=order.name, to=None, params=DoorParams(price, to), label=label)


def doors_at_hand(board: Board, hexes: tuple[Hex, ...], to: Hex) -> list[Wall]:
    return next(filter(None, (doors_between(board, at, to) for at in hexes)), [])


def why_not(board: Board, who: str, deed: str, doors: list[Wall], to: Hex) -> str:
    if not doors:
        return f"there is no door between {who} and {board.layout.label(to)}, which must be next to it"
    if deed == OPEN and (locked := [door for door in doors if door.locked and not door.open]):
        return f"{door_name(board, locked[0])} is locked"
    if deed == LOCK and any(door.open for door in doors):
        return f"{door_name(board, doors[0])} must be shut before it is locked"
    return ""


def after(deed: str, door: Wall) -> Wall:
    """Forcing breaks the lock."""
    return {
        OPEN: replace(door, open=True),
        SHUT: replace(door, open=False),
        LOCK: replace(door, locked=True),
        UNLOCK: replace(door, locked=False),
        FORCE: replace(door, open=True, locked=False),
    }[deed]
