"""Blows, by rules of our own: more successes than the defence is a hit."""

import math
from fractions import Fraction

from msgspec import Struct

from hexboard.basics.codec import decode, pack
from hexboard.basics.exact import ZERO
from hexboard.dice import Dice
from hexboard.model import Draft, Encounter, Figure, FigureId, Order, Reply, Roll, Tone, Weapon
from hexboard.systems.rolls import log_roll
from hexboard.systems.sagatafl.rules import SKILL, rules_of
from hexboard.systems.turns import arms, reactions, state
from hexboard.systems.turns.book import Trigger

DODGE, BLOCK, PARRY = DEFENCES = ("dodge", "block", "parry")
ATTACKED, _ATTACK, _DEFENCE, _DAMAGE = "attacked", "attack", "defence", "damage"


class Blow(Struct, frozen=True):
    attacker: FigureId
    target: FigureId
    damage: Roll | None  # None with the dice off
    is_missile: bool
    successes: int = 0


def weapon_for(figure: Figure, order: Order) -> Weapon:
    return arms.FISTS if order.do in ("punch", "kick") else arms.in_hand(figure, order.weapon)


def strike(draft: Draft, figure: Figure, order: Order) -> None:
    rules, weapon = rules_of(draft.encounter), weapon_for(figure, order)
    target, kind = arms.reached(draft, figure, order, weapon), rules.actions[order.do]
    if target is None:
        return
    damage = Roll(
        arms.damage_dice(weapon, Dice(1, 3 if weapon is arms.FISTS else 6)),
        None,
        arms.modifiers((rules.label(order.do), kind.damage)),
    )
    blow = Blow(
        figure.id, target.id, damage if state.rolling(draft, figure, target) else None, not arms.reach_of(weapon)
    )
    if blow.damage:
        dice = max(1, arms.number(weapon, "skill", SKILL) + kind.dice)
        roll = Roll(Dice(dice, 12, rd=rules.blows.rd), None, arms.modifiers((order.note or "GM", order.modifier)))
        draft.ask(figure.id, f"{figure.name} attacks {target.name}", _ATTACK, blow, roll)
    else:
        draft.log(figure, f"{figure.name}'s attack reaches {target.name}")
        _offer_defences(draft, blow)


def defence_dice(figure: Figure, defence: str, blow: Blow) -> int:
    """None if it cannot defend that way."""
    if defence == PARRY:
        weapon = arms.in_hand(figure)
        return 0 if blow.is_missile or not arms.reach_of(weapon) else arms.number(weapon, "skill", SKILL)
    return min(100, state.score(figure, defence, SKILL if defence == DODGE or blow.damage is None else 0))


def chance_to_hold(encounter: Encounter, dice: int, blow: Blow) -> Fraction | None:
    hit = Fraction(13 - rules_of(encounter).blows.rd, 12)
    ways = (math.comb(dice, n) * hit**n * (1 - hit) ** (dice - n) for n in range(blow.successes, dice + 1))
    return sum(ways, ZERO) if blow.damage else None


def defend(draft: Draft, trigger: Trigger, order: Order | None) -> None:
    blow = decode(trigger.facts, Blow)
    target = draft[blow.target]
    if blow.damage is None:
        if order:
            draft.log(target, f"{target.name} meets it with a {order.do}")
    elif order:
        dice = Dice(defence_dice(target, order.do, blow), 12, rd=rules_of(draft.encounter).blows.rd)
        roll = Roll(dice, None, arms.modifiers(("GM", order.modifier)))
        draft.ask(target.id, f"{target.name}'s {order.do}, needing {blow.successes}", _DEFENCE, blow, roll)
    else:
        _ask_damage(draft, blow)


def answer(draft: Draft, reply: Reply) -> None:
    blow, kind = decode(reply.question.task.facts, Blow), reply.question.task.kind
    if not arms.present(draft, (blow.attacker, blow.target)):
        return
    attacker, target, result = draft[blow.attacker].name, draft[blow.target].name, max(0, arms.result(reply))
    if kind == _ATTACK:
        log_roll(draft, reply, f"{attacker} {f'scores {result} against' if result else 'misses'} {target}")
        if result:
            _offer_defences(draft, Blow(blow.attacker, blow.target, blow.damage, blow.is_missile, result))
    elif kind == _DEFENCE:
        log_roll(draft, reply, f"{target} {'holds it off' if result >= blow.successes else 'is hit'}")
        if result < blow.successes:
            _ask_damage(draft, blow)
    else:
        log_roll(draft, reply, f"{target} takes {result} damage", tone=Tone.HARM)
        arms.hurt(draft, blow.target, result)


def _offer_defences(draft: Draft, blow: Blow) -> None:
    score = f" with {blow.successes} {'success' if blow.successes == 1 else 'successes'}" if blow.successes else ""
    prompt = f"{draft[blow.attacker].name} attacks {draft[blow.target].name}{score}"
    reactions.provoke(draft, Trigger(ATTACKED, blow.target, blow.attacker, prompt, pack(blow)))


def _ask_damage(draft: Draft, blow: Blow) -> None:
    draft.ask(blow.attacker, f"Damage to {draft[blow.target].name}", _DAMAGE, blow, blow.damage)
