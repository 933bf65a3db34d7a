"""A scenario's `[[orders]]`. The Python API takes the same keys."""

from hexboard.basics import section
from hexboard.basics.errors import BadInput, one_of, shown
from hexboard.basics.exact import ZERO, exact
from hexboard.basics.section import Section
from hexboard.files.scenario.board import facing_on, place_on
from hexboard.files.scenario.figures import figure_named
from hexboard.model import Encounter, How, Order, Posture, Stride
from hexboard.systems import declaration_of

# The rest of an order's fields are the window's own.
_KEYS = tuple(key for key in Order.__struct_fields__ if key not in ("plan", "standing"))
_HEXSIDES = {"ahead": 0, "right": 1, "back": 3, "left": -1}


def read_order(keys: object, encounter: Encounter) -> Order:
    given, board = Section(keys, _KEYS), encounter.board
    hexes = section.list_of(place_on(board), "hex")
    return Order(
        figure=given.need("figure", lambda name: figure_named(encounter, name).id),
        do=given.need("do", section.word("action", declaration_of(encounter).actions)),
        how=given.get("how", section.member("way to cut in", How), How.QUEUE),
        when=given.get("when", section.not_negative),
        target=given.get("target", lambda name: figure_named(encounter, name).id),
        to=given.get("to", place_on(board)),
        facing=given.get("facing", facing_on(board)),
        via=given.get("via", hexes, ()),
        hold_facing=given.get("hold_facing", section.flag, False),
        close=given.get("close", section.flag, False),
        steps=given.get("steps", section.list_of(lambda step: _stride(step, encounter), "move"), ()),
        ap=given.get("ap", section.positive),
        label=given.get("label", section.text, ""),
        weapon=given.get("weapon", section.text),
        turns=given.get("turns", section.between(1, 1000), 1),
        repeat=given.get("repeat", section.flag, False),
        posture=given.get("posture", section.member("posture", Posture)),
        variant=given.get("variant", section.text, ""),
        fp=given.get("fp", section.between(0, 10**6), 0),
        retreat=given.get("retreat", section.flag, False),
        fall=given.get("fall", section.flag, False),
        in_parts=given.get("in_parts", section.flag, False),
        off_hand=given.get("off_hand", section.flag, False),
        reaction_to=given.get("reaction_to", lambda name: figure_named(encounter, name).id),
        watch=given.get("watch", hexes, ()),
        extra_ap=given.get("extra_ap", exact, ZERO),
        modifier=given.get("modifier", section.between(-100, 100), 0),
        note=given.get("note", section.text, ""),
    )


def _stride(value: object, encounter: Encounter) -> Stride:
    """Words such as "sidestep SE", "turn left" or "pivot"; a hex; or a step as `route --json` writes it."""
    board, kinds = encounter.board, declaration_of(encounter).move_kinds
    if isinstance(value, list | tuple):
        return Stride(at=place_on(board)(value))
    if isinstance(value, dict):
        given = Section(value, ("kind", "at", "facing", "cost"))
        kind = given.get("kind", section.word("move", kinds))
        return Stride(kind, given.get("at", place_on(board)), given.get("facing", facing_on(board)))
    words = section.text(value).lower().split()
    if not 1 <= len(words) <= 2:
        raise BadInput(f'{shown(value)} is not a move such as "step NE" or "turn left"')
    kind = one_of("move", words[0], kinds)
    if len(words) == 1:
        return Stride(kind)
    if words[1] in _HEXSIDES:
        return Stride(kind, hexsides=_HEXSIDES[words[1]])
    return Stride(kind, way=board.layout.facing(words[1]))
