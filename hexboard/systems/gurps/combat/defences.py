"""A defence under either timing: whether one is allowed, and what it is rolled against."""

from hexboard.basics.errors import NoRoute
from hexboard.basics.exact import amount
from hexboard.geometry import Arc, Hex
from hexboard.model import Encounter, Figure, Posture, Roll, Step, Stride
from hexboard.pathing import Walker
from hexboard.systems.gurps.combat.rules import combat_rules
from hexboard.systems.gurps.combat.scores import DODGE, PARRY, defence_score
from hexboard.systems.gurps.combat.success import against
from hexboard.systems.gurps.combat.wounds import is_stunned
from hexboard.systems.kit.scores import Named


def arc_of_attack(defender: Figure, attacker: Figure, came_from: Hex | None, at: Hex | None = None) -> Arc:
    """One that began its move in view and ran round behind counts as being at the side.

    `at` is the hex that the defender has retreated from, if it has.
    """
    at = at or defender.at
    arc = at.arc_of(attacker.at, defender.facing)
    if arc is Arc.BACK and came_from and at.arc_of(came_from, defender.facing) is not Arc.BACK:
        return Arc.SIDE
    return arc


def why_unseen(attacker: Figure, arc: Arc) -> str:
    if attacker.hidden:
        return "the attacker is hidden"
    return "it comes from behind" if arc is Arc.BACK else ""


def why_useless(kind: str, *, is_missile: bool) -> str:
    return "a missile cannot be parried" if kind == PARRY and is_missile else ""


def why_no_retreat(defender: Figure) -> str:
    if is_stunned(defender):
        return "it is stunned"
    return f"it is {defender.posture}" if defender.posture in (Posture.KNEELING, Posture.SITTING) else ""


def defence_roll(encounter: Encounter, defender: Figure, kind: str, arc: Arc, *timing: Named, retreat: bool) -> Roll:
    """`timing` is the modifiers that only one of the two systems has."""
    rules = combat_rules(encounter)
    retreat_bonus = rules.retreat_dodge if kind == DODGE else rules.retreat
    return against(
        encounter,
        defender,
        kind,
        defence_score(rules.blows, defender, kind),
        ("from the side", 0 if arc is Arc.FRONT else rules.blows.from_the_side),
        (defender.posture, rules.postures[defender.posture].defence),
        ("stunned", rules.blows.stunned_defence if is_stunned(defender) else 0),
        ("retreat", retreat_bonus if retreat else 0),
        *timing,
    )


def defence_label(kind: str, roll: Roll, *, retreat: bool) -> str:
    return f"{kind.title()} {amount(roll.target)}" + (" + retreat" if retreat else "")


def step_away(walker: Walker, attacker: Figure | None) -> Step:
    """A sidestep straight away from the attacker, or with none, backwards. Raises NoRoute if there is no room."""
    at, facing, reason = walker.start.at, walker.start.facing, ""
    for way in attacker.at.directions_to(at) if attacker and attacker.at != at else (facing.turned(3),):
        try:
            (step,) = walker.walk([Stride("sidestep", way=way)])
        except NoRoute as error:
            reason = error.cause
            continue
        if not (reason := walker.why_not_stand(at.neighbour(way), facing) or ""):
            return step
    raise NoRoute(reason)
