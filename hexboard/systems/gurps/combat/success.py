"""Success rolls and Quick Contests."""

from collections.abc import Iterable
from fractions import Fraction
from functools import cache

from msgspec.structs import replace

from hexboard.basics.exact import ZERO
from hexboard.dice import Dice
from hexboard.model import Encounter, Figure, Modifier, Reply, Roll, Verdict
from hexboard.systems.gurps.combat import traits
from hexboard.systems.gurps.combat.marks import Held
from hexboard.systems.gurps.combat.rules import combat_rules
from hexboard.systems.gurps.combat.sheet import stats_of
from hexboard.systems.kit.scores import Named, modifiers_to

THREE_DICE = Dice(3)
LEAST_SKILL = 3  # below this, only a defence may be tried
_OUTRIGHT = 1000  # a margin that no roll can match, for a result that the GM has ruled


def against(encounter: Encounter, figure: Figure, score: str, base: Modifier, *situation: Named) -> Roll:
    """A roll against one of a figure's scores, with all that adds to it."""
    if figure.marks and figure.mark(Held):
        situation = (*situation, ("grappled", combat_rules(encounter).close_combat.grappled.get(score, 0)))
    if score == "dx" and traits.has(figure, traits.ONE_EYE):
        situation = (*situation, (traits.ONE_EYE, combat_rules(encounter).attack_options.one_eye))
    return Roll(THREE_DICE, base, modifiers_to(encounter, figure, score, *situation))


def against_attribute(encounter: Encounter, figure: Figure, attribute: str, *situation: Named) -> Roll:
    base = Modifier(attribute.upper(), getattr(stats_of(figure), attribute))
    return against(encounter, figure, attribute, base, *situation)


def against_best(
    encounter: Encounter, figure: Figure, attributes: Iterable[str], skills: Iterable[str], *situation: Named
) -> Roll:
    """Whichever comes out highest of these attributes, and of these skills, which go by DX."""
    rolls = [against_attribute(encounter, figure, attribute, *situation) for attribute in attributes]
    for skill in skills:
        if (level := stats_of(figure).skill(skill)) is not None:
            rolls.append(against(encounter, figure, "dx", Modifier(skill, level), *situation))
    return max(rolls, key=lambda roll: roll.target)


def with_traits(encounter: Encounter, figure: Figure, roll: Roll, score: str) -> Roll:
    """The roll with whatever adds to this particular use of it, such as a roll against death."""
    return replace(roll, modifiers=(*roll.modifiers, *modifiers_to(encounter, figure, score)))


def plus(roll: Roll, reason: str, value: int) -> Roll:
    return replace(roll, modifiers=(*roll.modifiers, Modifier(reason, value))) if value else roll


def judge(total: int, target: int) -> Verdict:
    if total <= 4 or (total <= 6 and target >= total + 10):
        return Verdict.CRITICAL
    if total == 18 or (total == 17 and target <= 15) or total >= target + 10:
        return Verdict.FUMBLE
    return Verdict.SUCCESS if total <= min(target, 16) else Verdict.FAILURE


def verdict(reply: Reply) -> Verdict:
    return reply.answer.verdict or judge(reply.total, reply.roll.target)


def margin(reply: Reply) -> int:
    return reply.roll.target - reply.total


def contest_margin(reply: Reply) -> int:
    if ruled := reply.answer.verdict:
        return _OUTRIGHT if ruled.succeeds else -_OUTRIGHT
    return margin(reply)


@cache
def chance(target: int) -> Fraction:
    return sum((odds for total, odds in THREE_DICE.odds().items() if judge(total, target).succeeds), ZERO)


@cache
def chance_to_hold(lead: int) -> Fraction:
    """The chance of not losing a Quick Contest against a score that is `lead` lower."""
    odds = THREE_DICE.odds()
    return sum((odds[own] * odds[other] for own in odds for other in odds if own - other <= lead), ZERO)
