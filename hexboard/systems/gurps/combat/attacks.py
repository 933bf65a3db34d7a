"""An attack as it lands, under any GURPS timing: whether it gets there, and the blow or feint that follows."""

from fractions import Fraction

from msgspec import Struct

from hexboard.geometry import Arc
from hexboard.model import Draft, Encounter, Figure, Modifier, Order, Roll
from hexboard.systems.gurps.combat.blows import Blow
from hexboard.systems.gurps.combat.contests import About, Contest
from hexboard.systems.gurps.combat.locations import EYE, FACE, LEFT, RANDOM, SKULL, with_side
from hexboard.systems.gurps.combat.params import ALL_OUT, FOR_DAMAGE, FOR_SKILL, AllOutParams, AttackParams, arms_in
from hexboard.systems.gurps.combat.readiness import aim_bonus, shots_left, use_shot
from hexboard.systems.gurps.combat.rules import CombatRules, combat_rules
from hexboard.systems.gurps.combat.scores import (
    BLOCK,
    best_combat_score,
    is_equipped_to,
    size_modifier,
    why_cannot_strike,
)
from hexboard.systems.gurps.combat.success import THREE_DICE, against, plus
from hexboard.systems.gurps.combat.weapons import Arms
from hexboard.systems.gurps.combat.wounds import shock
from hexboard.systems.kit.crowds import nearest_hex, yards_between
from hexboard.systems.kit.scores import TO_DAMAGE, TO_HIT, Named, modifiers_to


class Attack(Struct, frozen=True):
    """The figures as they stood when it landed, and the modifiers that only its system's timing has."""

    attacker: Figure
    target: Figure
    order: Order
    to_hit: tuple[Named, ...] = ()
    to_damage: tuple[Named, ...] = ()
    most_skill: int | None = None
    keeps_aim: bool = True

    @property
    def arms(self) -> Arms:
        return arms_in(self.attacker, self.order)

    @property
    def from_behind(self) -> bool:
        return self.target.at.arc_of(self.attacker.at, self.target.facing) is Arc.BACK

    @property
    def location(self) -> str:
        """There is no eye or face to strike from behind, so such a blow is at the skull."""
        location = with_side(self.order.of(AttackParams).location)
        return SKULL if location in (EYE, FACE) and self.from_behind else location

    def is_all_out_for(self, variant: str) -> bool:
        return self.order.do == ALL_OUT and self.order.of(AllOutParams).variant == variant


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


def attack_roll(encounter: Encounter, attack: Attack) -> Roll:
    rules, arms, attacker, order = combat_rules(encounter), attack.arms, attack.attacker, attack.order
    posture = attacker.posture, rules.postures[attacker.posture].attack
    roll = against(
        encounter,
        attacker,
        TO_HIT,
        Modifier(arms.name, arms.skill),
        ("shock", shock(rules.blows, attacker)),
        ("all-out", rules.all_out_skill if attack.is_all_out_for(FOR_SKILL) else 0),
        *attack.to_hit,
        (attack.location, _to_hit_location(rules, attack)),
        *(_for_a_shot(encounter, rules, attack) if arms.range else [posture]),
        ("size", size_modifier(arms, attacker, attack.target)),
        (order.note or "GM", order.modifier),
    )
    if attack.most_skill is None:
        return roll
    return plus(roll, f"no more than {attack.most_skill}", min(0, attack.most_skill - roll.target))


def _to_hit_location(rules: CombatRules, attack: Attack) -> int:
    if attack.location == RANDOM:
        return 0
    rule = rules.locations[attack.location]
    shielded = attack.location.startswith(LEFT) and is_equipped_to(attack.target, BLOCK)
    return rule.behind_shield if shielded and rule.behind_shield else rule.to_hit


def _for_a_shot(encounter: Encounter, rules: CombatRules, attack: Attack) -> list[Named]:
    attacker, target = attack.attacker, attack.target
    yards, at = yards_between(attacker, target), nearest_hex(target, attacker.at)
    cover = 0 if target.flying or at not in encounter.board else encounter.board.terrain_at(at).cover
    aim = aim_bonus(attacker, target, attack.arms, rules.further_aims) if attack.keeps_aim else 0
    return [(f"{yards} yards", rules.blows.range_modifier(yards)), ("aim", aim), ("cover", -cover)]


def blow_of(encounter: Encounter, attack: Attack) -> Blow:
    """With no defences yet: which there are, and when they are chosen, is each timing's own affair."""
    attacker, arms = attack.attacker, attack.arms
    all_out = combat_rules(encounter).all_out_damage if attack.is_all_out_for(FOR_DAMAGE) else 0
    to_damage = modifiers_to(encounter, attacker, TO_DAMAGE, ("all-out", all_out), *attack.to_damage)
    return Blow(
        attacker.id,
        attack.target.id,
        attack_roll(encounter, attack),
        Roll(arms.damage.dice, None, to_damage),
        arms.damage.type,
        arms.damage.armour_divisor,
        location=attack.location,
        from_behind=attack.location == RANDOM and attack.from_behind,
        is_missile=arms.range > 0,
        halved=0 < arms.half_range <= yards_between(attacker, attack.target),
    )


def feint_of(encounter: Encounter, attack: Attack, until: Fraction | None = None) -> Contest:
    resistance = Roll(THREE_DICE, best_combat_score(attack.target))
    return Contest(About.FEINT, attack.attacker.id, attack.target.id, attack_roll(encounter, attack), resistance, until)
