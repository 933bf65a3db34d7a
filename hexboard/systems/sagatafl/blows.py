"""Blows, by rules of our own: more successes than the defence is a hit."""

import math
from fractions import Fraction

from msgspec.structs import replace

from hexboard.basics.exact import ZERO
from hexboard.dice import Dice
from hexboard.model import Draft, Encounter, Figure, FigureId, Order, Reply, Roll, RollKind, Task, Tone, Weapon
from hexboard.systems.declared import Choice
from hexboard.systems.kit.params import weapon_in
from hexboard.systems.kit.rolls import log_roll, modifiers, result, rolling
from hexboard.systems.kit.scores import TO_DAMAGE, TO_HIT, modifiers_to
from hexboard.systems.kit.targets import present
from hexboard.systems.sagatafl import points
from hexboard.systems.sagatafl.names import DEFENCES, DODGE, KICK, PARRY, PUNCH
from hexboard.systems.sagatafl.rules import SKILL, rules_of, score
from hexboard.systems.turns import health, reach, weapons
from hexboard.systems.turns.triggers import Trigger, choice


class Attack(Task, frozen=True, tag="sagatafl.attack-made"):
    attacker: FigureId
    target: FigureId
    damage: Roll | None  # None with the dice off
    is_missile: bool
    successes: int = 0

    def answer(self, draft: Draft, reply: Reply) -> None:
        if present(draft, self.attacker, self.target):
            _rolled(draft, self, reply)


class Attacked(Trigger, frozen=True, tag="sagatafl.attacked"):
    attack: Attack


def weapon_for(figure: Figure, order: Order) -> Weapon:
    return weapons.FISTS if order.do in (PUNCH, KICK) else weapons.in_hand(figure, weapon_in(order))


def damage_dice(weapon: Weapon) -> Dice:
    return weapons.damage_dice(weapon, Dice(1, 3 if weapon is weapons.FISTS else 6))


def strike(draft: Draft, figure: Figure, order: Order) -> None:
    rules, weapon = rules_of(draft.encounter), weapon_for(figure, order)
    target, kind = reach.target_reached(draft, figure, order, weapon), rules.actions[order.do]
    if target is None:
        return
    damage = Roll(
        damage_dice(weapon),
        None,
        modifiers_to(draft.encounter, figure, TO_DAMAGE, (rules.label(order.do), kind.damage)),
    )
    blow = Attack(
        figure.id, target.id, damage if rolling(draft, figure, target) else None, not weapons.reach_of(weapon)
    )
    if blow.damage:
        skill = max(1, weapons.number(weapon, "skill", SKILL) + kind.dice)
        roll = Roll(
            Dice(skill, 12, rd=rules.blows.rd),
            None,
            modifiers_to(draft.encounter, figure, TO_HIT, (order.note or "GM", order.modifier)),
        )
        draft.ask(figure.id, f"{figure.name} attacks {target.name}", blow, roll, RollKind.ATTACK)
    else:
        draft.log(figure, f"{figure.name}'s attack reaches {target.name}")
        _offer_defences(draft, blow)


def defences(encounter: Encounter, figure: Figure, trigger: Attacked) -> list[Choice]:
    """Those that stand any chance, the likeliest first."""
    blow, found = trigger.attack, []
    for defence in DEFENCES:
        dice, order = _defence_dice(figure, defence, blow), Order(figure.id, defence)
        if dice and (odds := _chance_to_hold(encounter, dice, blow)) != 0:
            found.append(choice(order, f"{defence.title()} {dice}d12", points.cost(encounter, figure, order), odds))
    return sorted(found, key=lambda each: (-(each.odds or 0), each.cost))


def _defence_dice(figure: Figure, defence: str, blow: Attack) -> int:
    """0 if it cannot defend that way."""
    if defence == PARRY:
        weapon = weapons.in_hand(figure)
        return 0 if blow.is_missile or not weapons.reach_of(weapon) else weapons.number(weapon, "skill", SKILL)
    return min(100, score(figure, defence, SKILL if defence == DODGE or blow.damage is None else 0))


def _chance_to_hold(encounter: Encounter, dice: int, blow: Attack) -> Fraction | None:
    hit = Fraction(13 - rules_of(encounter).blows.rd, 12)
    ways = (math.comb(dice, n) * hit**n * (1 - hit) ** (dice - n) for n in range(blow.successes, dice + 1))
    return sum(ways, ZERO) if blow.damage else None


def defend(draft: Draft, trigger: Attacked, order: Order | None) -> None:
    blow = trigger.attack
    target = draft[blow.target]
    if blow.damage is None:
        if order:
            draft.log(target, f"{target.name} meets it with a {order.do}")
    elif order:
        dice = Dice(_defence_dice(target, order.do, blow), 12, rd=rules_of(draft.encounter).blows.rd)
        roll = Roll(dice, None, modifiers(("GM", order.modifier)))
        draft.ask(target.id, f"{target.name}'s {order.do}, needing {blow.successes}", blow, roll, RollKind.DEFENCE)
    else:
        _ask_damage(draft, blow)


def _rolled(draft: Draft, blow: Attack, reply: Reply) -> None:
    kind = reply.question.kind
    attacker, target, total = draft[blow.attacker].name, draft[blow.target].name, max(0, result(reply))
    if kind is RollKind.ATTACK:
        log_roll(draft, reply, f"{attacker} {f'scores {total} against' if total else 'misses'} {target}")
        if total:
            _offer_defences(draft, replace(blow, successes=total))
    elif kind is RollKind.DEFENCE:
        log_roll(draft, reply, f"{target} {'holds it off' if total >= blow.successes else 'is hit'}")
        if total < blow.successes:
            _ask_damage(draft, blow)
    else:
        log_roll(draft, reply, f"{target} takes {total} damage", tone=Tone.HARM)
        health.hurt(draft, blow.target, total)


def _offer_defences(draft: Draft, blow: Attack) -> None:
    total = f" with {blow.successes} {'success' if blow.successes == 1 else 'successes'}" if blow.successes else ""
    prompt = f"{draft[blow.attacker].name} attacks {draft[blow.target].name}{total}"
    draft.put_off(Attacked(blow.target, blow.attacker, prompt, blow))


def _ask_damage(draft: Draft, blow: Attack) -> None:
    draft.ask(blow.attacker, f"Damage to {draft[blow.target].name}", blow, blow.damage, RollKind.DAMAGE)
