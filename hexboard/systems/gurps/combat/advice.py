"""Whether a feint or an aim pays: whether it lands more blows for the time than attacking at once."""

from fractions import Fraction

from msgspec import Struct

from hexboard.basics.caches import by_value
from hexboard.basics.exact import ONE, ZERO
from hexboard.dice import Dice
from hexboard.geometry import Arc
from hexboard.model import Figure
from hexboard.systems.gurps.combat import conditions, scores, success
from hexboard.systems.gurps.combat.hands import wielded
from hexboard.systems.gurps.combat.marks import Aim, Feinted
from hexboard.systems.gurps.combat.names import BLOCK, DODGE, PARRY
from hexboard.systems.gurps.combat.rules import CombatRules
from hexboard.systems.kit.crowds import yards_between

_TOO_NEAR_TO_AIM = 3  # yards: the foe would be upon it first


class Pace(Struct, frozen=True):
    """What each action takes, in any one unit."""

    attack: Fraction = ONE
    feint: Fraction = ONE
    aim: Fraction = ONE
    ready: Fraction = ONE


def feint_pays(rules: CombatRules, pace: Pace, figure: Figure, foe: Figure, defence_bonus: int = 0) -> bool:
    if (
        foe.mark(Feinted, figure.id)
        or conditions.is_stunned(foe)
        or foe.at.arc_of(figure.at, foe.facing) is not Arc.FRONT
    ):
        return False
    kinds = (kind for kind in (PARRY, BLOCK, DODGE) if scores.is_equipped_to(foe, kind))
    defence = max(scores.defence_score(rules, foe, kind).value for kind in kinds) + defence_bonus
    lead = wielded(figure).skill + conditions.shock(rules.blows, figure) - scores.best_combat_score(foe).value
    return _gain_by_a_feint(rules.dice.roll, defence, lead) * pace.attack > pace.feint


def aim_pays(rules: CombatRules, pace: Pace, figure: Figure, foe: Figure, further_aims: int) -> bool:
    arms, yards, aim = wielded(figure), yards_between(figure, foe), figure.mark(Aim)
    skill, shot = arms.skill + rules.blows.range_modifier(yards), pace.attack + pace.ready * arms.reload / arms.shots

    def hits_for_the_time(aims: int) -> Fraction:
        bonus = arms.accuracy + min(aims - 1, further_aims) if aims else 0
        return success.chance(rules.dice.roll, skill + bonus) / (shot + aims * pace.aim)

    so_far = aim.times if aim and aim.other == foe.id else 0
    more = range(so_far + 1, min(further_aims, 20) + 2)
    return yards > _TOO_NEAR_TO_AIM and any(hits_for_the_time(aims) > hits_for_the_time(so_far) for aims in more)


@by_value(1024)
def _gain_by_a_feint(dice: Dice, defence: int, lead: int) -> Fraction:
    """How many more blows get past a defence, as a share of those that would anyway."""
    # One roll less another is spread as twice the dice, less their mean.
    odds = Dice(2 * dice.count, dice.sides, lead - int(2 * dice.mean)).odds()
    held = sum((chance * success.chance(dice, defence - max(0, margin)) for margin, chance in odds.items()), ZERO)
    return (1 - held) / (1 - success.chance(dice, defence)) - 1
