"""The parameters of the actions that both GURPS systems have."""

from typing import Annotated

from hexboard.basics import section
from hexboard.basics.errors import BadInput
from hexboard.geometry import Hex
from hexboard.model import Encounter, Figure, Order, Params, Posture
from hexboard.systems.actions import LABEL, TARGET, Action, Param, fixed
from hexboard.systems.gurps.combat.locations import PARTS, RANDOM, SIDED, TORSO
from hexboard.systems.gurps.combat.rules import combat_rules
from hexboard.systems.gurps.combat.sheet import arms_of, stats_of
from hexboard.systems.gurps.combat.weapons import Arms
from hexboard.systems.gurps.combat.wounds import why_not_adopt

ALL_OUT, TAKE = "all_out_attack", "take"
FOR_SKILL, FOR_DAMAGE = "skill", "damage"
_LATEST = 8  # orders that are looked at for one to take a weapon


def weapon_names(encounter: Encounter, order: Order) -> list[str]:
    """Its own, and anyone's if it has been told to take one."""
    figure = encounter.figures[order.figure]
    names = [arms.name for arms in stats_of(figure).arms]
    if any(plan.order.do == TAKE for plan in figure.plans[-_LATEST:]):
        names += [weapon.name for other in encounter.figures.values() for weapon in other.sheet.weapons]
    return names


class WeaponParams(Params, frozen=True, tag="gurps.weapon"):
    weapon: Annotated[str | None, Param("Weapon", choices=weapon_names, noun="weapon of {figure}")] = None


class AttackParams(WeaponParams, frozen=True, tag="gurps.attack"):
    """Of every kind of attack."""

    location: Annotated[str, Param("Where", choices=fixed(*PARTS, *SIDED, RANDOM))] = TORSO


class AllOutParams(AttackParams, frozen=True, tag="gurps.all-out"):
    variant: Annotated[str, Param("Bonus to", choices=fixed(FOR_SKILL, FOR_DAMAGE))] = FOR_SKILL


class DefenceParams(Params, frozen=True, tag="gurps.defence"):
    retreat: Annotated[bool, Param("Retreat", section.flag)] = False


class DurationParams(Params, frozen=True, tag="gurps.duration"):
    turns: Annotated[int, Param("Seconds", section.between(1, 1000))] = 1


class ConcentrationParams(DurationParams, frozen=True, tag="gurps.concentration"):
    fp: Annotated[int, Param("FP", section.between(0, 10**6))] = 0


class PostureParams(Params, frozen=True, tag="gurps.posture"):
    posture: Annotated[Posture | None, Param("Posture", section.member("posture", Posture))] = None


class WatchParams(Params, frozen=True, tag="gurps.watch"):
    watch: Annotated[tuple[Hex, ...], Param("to watch", hexes=True)] = ()


# Each timing adds the keys that it heeds in every order.
SHARED_ACTIONS = {
    "attack": Action(TARGET, AttackParams),
    ALL_OUT: Action(TARGET, AllOutParams),
    "feint": Action(TARGET, WeaponParams),
    "aim": Action(TARGET, DurationParams),
    "ready": Action(TARGET | LABEL, WeaponParams),
    "concentrate": Action(TARGET | LABEL, ConcentrationParams),
    "posture": Action(params=PostureParams),
    **dict.fromkeys(("parry", "block", "dodge"), Action(TARGET, DefenceParams)),
}
SPELL_KEYS = ("label", "turns", "fp")


def arms_in(figure: Figure, order: Order) -> Arms:
    """The weapon that an order names, or else the one in hand."""
    return arms_of(figure, order.of(WeaponParams).weapon)


def check_params(encounter: Encounter, figure: Figure, order: Order) -> None:
    """Raises BadInput if the rules forbid what the order's parameters ask for."""
    location = order.of(AttackParams).location
    if location not in (TORSO, RANDOM):
        only, kind = combat_rules(encounter).locations[location].only, arms_in(figure, order).damage.type
        if only and kind not in only:
            raise BadInput(f"only {', '.join(only)} damage can aim for the {location}, and this is {kind}")
    if (posture := order.of(PostureParams).posture) and (why := why_not_adopt(figure, posture)):
        raise BadInput(why)


def retreats(order: Order) -> bool:
    return isinstance(order.params, DefenceParams) and order.params.retreat
