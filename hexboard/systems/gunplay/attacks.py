"""An attack: the chance to dodge, the roll, the damage, and what an aimed shot does besides."""

from msgspec import Struct
from msgspec.structs import replace

from hexboard.basics.codec import decode, pack
from hexboard.dice import Dice
from hexboard.model import Draft, Figure, FigureId, Modifier, Order, Reply, Roll, Tone, Verdict, Weapon
from hexboard.model.figure_events import Changed
from hexboard.systems.gunplay import guns
from hexboard.systems.gunplay.d20 import d20, uses_brace
from hexboard.systems.gunplay.names import (
    ARM_HIT,
    DAZED,
    DODGE,
    LEG_HIT,
    MUST_SAVE,
    OPPORTUNITY_SHOOT,
    PISTOL_WHIP,
    SAVING_ROLL,
    SHOCKED,
    SHOOT,
    SWOOP,
)
from hexboard.systems.gunplay.rules import AC, rules_of
from hexboard.systems.kit.rolls import ATTACK_ROLL, DAMAGE_ROLL, log_roll, makes_it, modifiers, result, rolling
from hexboard.systems.kit.targets import present
from hexboard.systems.turns import health, reach, state, weapons
from hexboard.systems.turns.triggers import ATTACKED, Trigger, provoke

_BUTT = Weapon("gun's butt", words={"damage": "1d4"})


class Attack(Struct, frozen=True):
    attacker: FigureId
    target: FigureId
    bonuses: tuple[tuple[str, int], ...]
    damage: Roll
    part: str  # of the body, if it was aimed
    from_hiding: bool
    critical: bool = False


def attack(draft: Draft, figure: Figure, order: Order) -> None:
    shooting = order.do in (SHOOT, OPPORTUNITY_SHOOT)
    weapon = _BUTT if order.do == PISTOL_WHIP else guns.at_hand(figure, order.weapon, gun=shooting) or weapons.FISTS
    second = guns.akimbo_gun(figure)
    # The last task is done first.
    if order.off_hand and second and second is not weapon:
        _attack_with(draft, figure, replace(order, variant=""), second, off_hand=True)
    _attack_with(draft, figure, order, weapon, off_hand=weapon is second)
    if figure.hidden:
        draft.emit(Changed(figure.id, hidden=False))


def _attack_with(draft: Draft, figure: Figure, order: Order, weapon: Weapon, *, off_hand: bool) -> None:
    if guns.is_gun(weapon):
        if not guns.shots_left(figure, weapon):
            draft.log(figure, f"{figure.name}'s {weapon.name} is empty")
            return
        guns.set_shots(draft, figure, weapon, guns.shots_left(figure, weapon) - 1)
    target = reach.target_reached(draft, draft[figure.id], order, guns.as_fired(weapon))
    if target is None:
        return
    ability = ability_for(figure, weapon)
    part = rules_of(draft.encounter).aim.at(order.variant)
    bonuses = (
        ability,
        (weapon.name, weapons.number(weapon, "bonus")),
        (order.variant, part.to_hit),
        ("arm hit", -state.effect_value(figure, ARM_HIT)),
        ("cover", -draft.encounter.board.terrain_at(target.at).cover * guns.is_gun(weapon)),
        (order.note or "GM", order.modifier),
    )
    harm = modifiers((ability[0], ability[1] * (not off_hand)), (order.variant, part.damage))
    facts = Attack(figure.id, target.id, bonuses, Roll(damage_dice(weapon), None, harm), order.variant, figure.hidden)
    provoke(draft, Trigger(ATTACKED, target.id, figure.id, f"{figure.name} attacks {target.name}", pack(facts)))


def damage_dice(weapon: Weapon) -> Dice:
    return weapons.damage_dice(weapon, Dice(1, 2 if weapon is weapons.FISTS else 6))


def ability_for(figure: Figure, weapon: Weapon) -> tuple[str, int]:
    strength, dexterity = ("Str", state.score(figure, "str_mod")), ("Dex", state.score(figure, "dex_mod"))
    if guns.is_gun(weapon):
        return dexterity
    return strength if weapon is _BUTT or strength[1] >= dexterity[1] else dexterity


def after_dodge(draft: Draft, trigger: Trigger, points: int) -> None:
    facts = decode(trigger.facts, Attack)
    attacker, target = draft[facts.attacker], draft[facts.target]
    edge = facts.from_hiding - uses_brace(draft, target)
    if not rolling(draft, attacker, target):
        dodged = f", who dodges by {points}" if points else ""
        draft.log(attacker, f"{attacker.name}'s attack reaches {target.name}{dodged}")
    elif not target.down:
        roll = d20(
            draft, attacker, Modifier("AC", state.score(target, "ac", AC)), *facts.bonuses, (DODGE, -points), edge=edge
        )
        draft.ask(attacker.id, trigger.prompt, ATTACK_ROLL, facts, roll)


def after_swoop(draft: Draft, trigger: Trigger, points: int) -> None:
    facts = decode(trigger.facts, Attack)
    target, dc = draft[facts.target], Modifier("DC", rules_of(draft.encounter).aim.at(facts.part).save)
    name, key = ("Wis", "wis_mod") if facts.part == "head" else ("Con", "con_mod")
    ability = name, state.score(target, key)
    roll = d20(draft, target, dc, ability, (SWOOP, points), edge=uses_brace(draft, target))
    draft.ask(target.id, trigger.prompt, SAVING_ROLL, facts, roll)


def answer(draft: Draft, reply: Reply) -> None:
    facts, kind = decode(reply.question.task.facts, Attack), reply.question.task.kind
    if not present(draft, facts.attacker, facts.target):
        return
    attacker, target = draft[facts.attacker], draft[facts.target]
    if kind == ATTACK_ROLL:
        critical = reply.answer.verdict is Verdict.CRITICAL or (reply.total == 20 and not reply.answer.verdict)
        hits = critical or makes_it(reply)
        log_roll(
            draft, reply, f"{attacker.name} {'critically ' * critical}{'hits' if hits else 'misses'} {target.name}"
        )
        if hits:
            draft.ask(
                attacker.id, f"Damage to {target.name}", DAMAGE_ROLL, replace(facts, critical=critical), facts.damage
            )
    elif kind == DAMAGE_ROLL:
        injury = max(0, result(reply))
        log_roll(draft, reply, f"{target.name} takes {injury} damage", tone=Tone.HARM)
        health.hurt(draft, target.id, injury)
        if facts.part and not draft[target.id].down:
            _aimed(draft, draft[target.id], facts)
    else:
        log_roll(draft, reply, f"{target.name} {'makes' if makes_it(reply) else 'fails'} the save")
        if not makes_it(reply):
            effect = rules_of(draft.encounter).aim.at(facts.part).effect
            name = DAZED if facts.part == "head" else SHOCKED
            state.affect(draft, target.id, name, state.end_of_next_turn(target), effect)


def _aimed(draft: Draft, target: Figure, facts: Attack) -> None:
    aim = rules_of(draft.encounter).aim
    if facts.part in ("head", "torso"):
        prompt = f"{target.name}'s {'Wisdom' if facts.part == 'head' else 'Constitution'} save"
        provoke(draft, Trigger(MUST_SAVE, target.id, facts.attacker, prompt, pack(facts)))
    else:
        effect = aim.at(facts.part).effect * (aim.critical if facts.critical else 1)
        name = ARM_HIT if facts.part == "arms" else LEG_HIT
        state.affect(
            draft, target.id, name, state.end_of_next_turn(target), effect, f"{name.replace('-', ' ')} −{effect}"
        )
