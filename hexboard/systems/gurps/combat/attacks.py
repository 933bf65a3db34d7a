"""An attack as it lands, under any GURPS timing: whether it gets there, and the blow or feint that follows."""

from fractions import Fraction

from hexboard.model import Draft, Encounter, Figure, Modifier, Roll
from hexboard.systems.gurps.combat.blows import Blow
from hexboard.systems.gurps.combat.contests import FEINT, Contest
from hexboard.systems.gurps.combat.readiness import shots_left, use_shot
from hexboard.systems.gurps.combat.rules import BlowRules
from hexboard.systems.gurps.combat.scores import best_combat_score, why_cannot_strike
from hexboard.systems.gurps.combat.sheet import stats_of
from hexboard.systems.gurps.combat.success import against
from hexboard.systems.gurps.combat.weapons import Arms
from hexboard.systems.kit.crowds import nearest_hex, yards_between


def called(arms: Arms, *, is_feint: bool) -> str:
    return "feint" if is_feint else "shot" if arms.range else "attack"


def deliver(draft: Draft, attacker: Figure, target: Figure | None, arms: Arms, *, is_feint: bool) -> bool:
    """Use up any shot, and say whether it reaches the target. If not, the log says why."""
    if arms.range and not is_feint:
        if not shots_left(draft[attacker.id], arms):
            draft.log(attacker, f"{attacker.name} cannot shoot: the {arms.name} is not loaded")
            return False
        use_shot(draft, draft[attacker.id], arms)
    if target is None:
        draft.log(attacker, f"{attacker.name}'s {called(arms, is_feint=is_feint)} is made, at no target")
        return False
    if why := why_cannot_strike(draft.encounter.board, arms, attacker, target):
        draft.log(attacker, f"{attacker.name}'s {called(arms, is_feint=is_feint)} misses {target.name}: {why}")
    return not why


def for_a_shot(
    encounter: Encounter, rules: BlowRules, attacker: Figure, target: Figure, aim: int
) -> list[tuple[str, int]]:
    yards, at = yards_between(attacker, target), nearest_hex(target, attacker.at)
    cover = 0 if target.flying or at not in encounter.board else encounter.board.terrain_at(at).cover
    return [(f"{yards} yards", rules.range_modifier(yards)), ("aim", aim), ("cover", -cover)]


def unguarded_blow(attacker: Figure, target: Figure, arms: Arms, attack: Roll, to_damage: tuple[Modifier, ...]) -> Blow:
    return Blow(
        attacker.id,
        target.id,
        attack,
        Roll(arms.damage.dice, None, to_damage),
        arms.damage.type,
        stats_of(target).dr // arms.damage.armour_divisor,
        is_missile=arms.range > 0,
        halved=0 < arms.half_range <= yards_between(attacker, target),
    )


def feint(attacker: Figure, target: Figure, challenge: Roll, until: Fraction | None = None) -> Contest:
    resistance = best_combat_score(target)
    return Contest(FEINT, attacker.id, target.id, challenge, against(resistance.reason, resistance.value), until)
