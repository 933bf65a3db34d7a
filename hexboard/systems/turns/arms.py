"""Weapons, reach and hit points, for the systems in which turning is free and a figure falls at 0 HP."""

from collections.abc import Iterable

from msgspec.structs import replace

from hexboard.basics.errors import BadInput, shown
from hexboard.dice import Dice
from hexboard.model import Draft, Encounter, Figure, FigureId, Modifier, Order, Pose, Reply, Tone, Weapon
from hexboard.model.figure_events import Changed
from hexboard.sight import in_sight
from hexboard.spatial import walls_of
from hexboard.systems.crowds import nearest_hex, rise_between, yards_between
from hexboard.systems.declared import Field
from hexboard.systems.gurps.sheet import FIGURE_FIELDS
from hexboard.systems.gurps.weapons import WEAPON_FIELDS, Damage, parse_reach
from hexboard.systems.turns import state

FISTS = Weapon("Fists")
_LONGEST_REACH = 12  # with the length of a large body; those further off are not looked at


def shared_field(key: str, default: str, hint: str = "") -> Field:
    """A key that several systems read must be read alike, so that one scenario runs under all of them."""
    field = next(field for field in (*FIGURE_FIELDS, *WEAPON_FIELDS) if field.key == key)
    return replace(field, default=default, hint=hint)


def yes_or_no(value: object) -> int:
    word = str(value).strip().lower()
    if word not in ("true", "yes", "1", "false", "no", "0"):
        raise BadInput(f"expected yes or no, not {shown(value)}")
    return int(word in ("true", "yes", "1"))


OFF_HAND = Field("off_hand", "Off hand", yes_or_no, "no", "Yes if it is held in the other hand")


def in_hand(figure: Figure, name: str | None = None) -> Weapon:
    weapons = figure.sheet.weapons
    main = next((weapon for weapon in weapons if not weapon.scores.get("off_hand")), FISTS)
    return next((weapon for weapon in weapons if weapon.name == (name or figure.in_hand)), main)


def in_off_hand(figure: Figure) -> Weapon | None:
    return next((weapon for weapon in figure.sheet.weapons if weapon.scores.get("off_hand")), None)


def number(weapon: Weapon, key: str, default: int = 0) -> int:
    return int(weapon.scores.get(key, default))


def damage_dice(weapon: Weapon, default: Dice) -> Dice:
    return Damage.parse(weapon.words["damage"]).dice if "damage" in weapon.words else default


def reach_of(weapon: Weapon) -> frozenset[int]:
    return frozenset() if number(weapon, "range") else parse_reach(weapon.words.get("reach", "1"))


def why_out_of_reach(encounter: Encounter, figure: Figure, foe: Figure, weapon: Weapon) -> str | None:
    board, at = encounter.board, nearest_hex(foe, figure.at)
    yards = (
        yards_between(figure, foe)
        if number(weapon, "range")
        else max(figure.at.distance(at), rise_between(figure, foe))
    )
    if number(weapon, "range"):
        if yards > number(weapon, "range"):
            return f"{yards} yards is out of range"
        return None if in_sight(board, figure.at, at) else "there is no line of sight"
    if max(yards, 1) not in reach_of(weapon) and yards not in reach_of(weapon):
        return f"{yards} {'yard' if yards == 1 else 'yards'} is out of reach"
    solid = walls_of(board).solid.touches(board.layout.centre(figure.at), board.layout.centre(at))
    return "a wall is in the way" if solid else None


def reached(draft: Draft, figure: Figure, order: Order, weapon: Weapon) -> Figure | None:
    """Face an attack's target, and give it if the weapon reaches. Otherwise the log says why not."""
    target = draft.encounter.figure(order.target)
    if target is None:
        draft.log(figure, f"{figure.name} attacks, at no target")
        return None
    at = nearest_hex(target, figure.at)
    # A large body might not have the room to swing round.
    if at != figure.at and figure.facing not in figure.at.directions_to(at) and not figure.is_large:
        draft.place(figure.id, Pose(figure.at, figure.at.directions_to(at)[0]))
    if why := why_out_of_reach(draft.encounter, figure, target, weapon):
        draft.log(figure, f"{figure.name}'s attack misses {target.name}: {why}")
        return None
    return target


def as_a_charge(encounter: Encounter, figure: Figure, order: Order) -> Order:
    """A charge to a foe's hex is a charge at that foe."""
    for foe in encounter.figures.values() if order.to else ():
        if order.to in foe.hexes and foe.is_foe_of(figure) and not foe.down and order.target in (None, foe.id):
            return replace(order, target=foe.id, to=None)
    return order


def modifiers(*named: tuple[str, int]) -> tuple[Modifier, ...]:
    return tuple(Modifier(*each) for each in named if each[1])


def makes_it(reply: Reply) -> bool:
    """For a roll that must reach its target."""
    return reply.answer.verdict.succeeds if reply.answer.verdict else reply.total >= reply.roll.target


def result(reply: Reply) -> int:
    return reply.total + reply.roll.adjustment


def max_hp(figure: Figure) -> int:
    return state.score(figure, "hp", 10)


def hurt(draft: Draft, victim: FigureId, injury: int) -> None:
    figure = draft[victim]
    draft.emit(Changed(victim, injury=min(figure.injury + injury, max(figure.injury, max_hp(figure)))))
    if draft[victim].injury >= max_hp(figure):
        fall(draft, figure)


def fall(draft: Draft, figure: Figure) -> None:
    if not figure.down:
        draft.emit(Changed(figure.id, down=True, watch=None))
        draft.log(figure, f"{figure.name} is down", tone=Tone.HARM)


def rise(draft: Draft, figure: Figure) -> None:
    """With at least 1 HP."""
    draft.emit(Changed(figure.id, down=False, injury=min(figure.injury, max_hp(figure) - 1)))


def present(draft: Draft, figures: Iterable[FigureId]) -> bool:
    return all(key in draft.encounter.figures for key in figures)


def whose_reach_it_leaves(encounter: Encounter, figure: Figure, before: Pose, after: Pose) -> list[Figure]:
    """The foes who could strike it in melee before a step, but not after."""

    def strikes(foe: Figure, pose: Pose) -> bool:
        return not why_out_of_reach(encounter, foe, replace(figure, pose=pose), in_hand(foe))

    foes = (foe for foe in encounter.figures.values() if foe.is_foe_of(figure) and not foe.down)
    near = (foe for foe in foes if foe.at.distance(before.at) <= _LONGEST_REACH and reach_of(in_hand(foe)))
    return [foe for foe in near if strikes(foe, before) and not strikes(foe, after)]
