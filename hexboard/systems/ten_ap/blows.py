"""Hitting and hurting, with stances, distraction, back strikes and cover."""

from msgspec import Struct

from hexboard.basics.codec import decode
from hexboard.dice import Dice
from hexboard.geometry import Arc
from hexboard.model import Draft, Figure, FigureId, Modifier, Order, Reply, Roll, Task, Tone, Weapon
from hexboard.systems.kit.rolls import ATTACK_ROLL, DAMAGE_ROLL, log_roll, makes_it, modifiers, result, rolling
from hexboard.systems.kit.targets import present
from hexboard.systems.ten_ap.names import DISTRACTED, FREE_STRIKE, IN_STANCE
from hexboard.systems.ten_ap.rules import ARM, ATK, DEF, FACING, POW, Rules, Stance, rules_of
from hexboard.systems.turns import health, state, weapons
from hexboard.systems.turns.rules import chosen


class Attack(Struct, frozen=True):
    attacker: FigureId
    target: FigureId
    to_hit: Roll | None  # a fall needs none
    damage: Roll | None  # magic does whatever the GM says


def power(figure: Figure, weapon: Weapon) -> int:
    return weapons.number(weapon, "pow", state.score(figure, "pow", POW))


def strike(draft: Draft, order: Order, target: Figure, weapon: Weapon | None, *, boosted: bool = False) -> None:
    """With no weapon it is magic."""
    rules, attacker = rules_of(draft.encounter), draft[order.figure]
    if not rolling(draft, attacker, target):
        draft.log(attacker, f"{attacker.name}'s {order.do.replace('_', ' ')} reaches {target.name}")
        return
    melee = weapon is not None and not weapons.number(weapon, "range")
    own, theirs = (_stance(rules, each) if melee else Stance() for each in (attacker, target))
    back_strikes = melee and bool(chosen(draft.encounter, rules, FACING))
    behind = back_strikes and target.at.arc_of(attacker.at, target.facing) is Arc.BACK
    covered = not melee and draft.encounter.board.terrain_at(target.at).cover > 0
    to_hit = modifiers(
        ("ATK", state.score(attacker, "atk", ATK)),
        ("stance", own.atk),
        ("distracted", state.effect_value(attacker, DISTRACTED + "atk")),
        ("free strike", rules.blows.free_strike * (order.do == FREE_STRIKE)),
        ("back strike", rules.blows.back_strike * behind),
        ("its stance", -theirs.defence),
        ("it is distracted", -state.effect_value(target, DISTRACTED + "def")),
        ("cover", -rules.blows.cover * covered),
        (order.note or "GM", order.modifier),
    )
    harm = modifiers(
        ("POW", power(attacker, weapon or weapons.FISTS)),
        ("stance", own.dmg),
        ("distracted", state.effect_value(attacker, DISTRACTED + "dmg")),
        ("ARM", -state.score(target, "arm", ARM)),
    )
    hit = Roll(Dice(rules.blows.dice), Modifier("DEF", state.score(target, "def", DEF)), to_hit, high=True)
    damage = None if weapon is None else Roll(Dice(rules.blows.dice + boosted), None, harm)
    draft.put_off(ATTACK_ROLL, Attack(attacker.id, target.id, hit, damage))


def fall(draft: Draft, figure: Figure, hexes: int) -> None:
    rules = rules_of(draft.encounter).blows
    harm = modifiers(("POW", rules.fall_pow), ("ARM", -state.score(figure, "arm", ARM)))
    draft.put_off(DAMAGE_ROLL, Attack(figure.id, figure.id, None, Roll(Dice(rules.dice + hexes), None, harm)))


def resume(draft: Draft, task: Task) -> None:
    blow = decode(task.facts, Attack)
    if present(draft, blow.attacker, blow.target) and not draft[blow.target].down:
        attacker, target = draft[blow.attacker].name, draft[blow.target].name
        if task.kind == ATTACK_ROLL:
            draft.ask(blow.attacker, f"{attacker} attacks {target}", ATTACK_ROLL, blow, blow.to_hit)
        else:
            draft.ask(blow.attacker, f"Damage to {target}", DAMAGE_ROLL, blow, blow.damage)


def answer(draft: Draft, reply: Reply) -> None:
    blow = decode(reply.question.task.facts, Attack)
    if not present(draft, blow.attacker, blow.target):
        return
    attacker, target = draft[blow.attacker].name, draft[blow.target].name
    if reply.question.task.kind == ATTACK_ROLL:
        log_roll(draft, reply, f"{attacker} {'hits' if makes_it(reply) else 'misses'} {target}")
        if makes_it(reply) and blow.damage:
            draft.put_off(DAMAGE_ROLL, blow)
    else:
        injury = max(0, result(reply))
        log_roll(draft, reply, f"{target} takes {injury} damage", tone=Tone.HARM if injury else Tone.ROLL)
        health.hurt(draft, blow.target, injury)


def _stance(rules: Rules, figure: Figure) -> Stance:
    """A stance that has been taken counts only from the first attack made in it."""
    mark = figure.mark(IN_STANCE)
    return rules.stances.get(mark.word, Stance()) if mark and mark.value else Stance()
