"""An attack: the chance to dodge, the roll, the damage, and what an aimed shot does besides."""

from msgspec import Struct
from msgspec.structs import replace

from hexboard.basics.codec import decode, pack
from hexboard.dice import Dice
from hexboard.model import Draft, Figure, FigureId, Modifier, Order, Reply, Roll, Tone, Verdict, Weapon
from hexboard.model.figure_events import Changed
from hexboard.systems.gunplay import guns
from hexboard.systems.gunplay.d20 import d20, uses_brace
from hexboard.systems.gunplay.rules import AC, rules_of
from hexboard.systems.rolls import log_roll
from hexboard.systems.turns import arms, reactions, state
from hexboard.systems.turns.book import Trigger

DODGE, SWOOP = "dodge", "swoop"
DAZED, SHOCKED, ARM_HIT, LEG_HIT = "dazed", "shocked", "arm hit", "leg hit"
KINDS = _TO_HIT, _DAMAGE, _SAVE = "to-hit", "damage", "save"
_BUTT = Weapon("gun's butt", words={"damage": "1d4"})


class Attack(Struct, frozen=True):
    attacker: FigureId
    target: FigureId
    bonuses: tuple[tuple[str, int], ...]
    damage: Roll
    part: str
    from_hiding: bool
    critical: bool = False


def attack(draft: Draft, figure: Figure, order: Order) -> None:
    shooting = order.do.endswith("shoot")
    weapon = _BUTT if order.do == "pistol_whip" else guns.at_hand(figure, order, gun=shooting) or arms.FISTS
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
    target = arms.reached(draft, draft[figure.id], order, guns.as_fired(weapon))
    if target is None:
        return
    strength, dexterity = (("Str", state.score(figure, "str_mod")), ("Dex", state.score(figure, "dex_mod")))
    ability = (
        dexterity
        if guns.is_gun(weapon)
        else strength
        if weapon is _BUTT
        else max(strength, dexterity, key=lambda each: each[1])
    )
    part = rules_of(draft.encounter).aim.at(order.variant)
    bonuses = (
        ability,
        (weapon.name, arms.number(weapon, "bonus")),
        (order.variant, part.to_hit),
        (ARM_HIT, -state.effect_value(figure, ARM_HIT)),
        ("cover", -draft.encounter.board.terrain_at(target.at).cover * guns.is_gun(weapon)),
        (order.note or "GM", order.modifier),
    )
    harm = arms.modifiers((ability[0], ability[1] * (not off_hand)), (order.variant, part.damage))
    dice = arms.damage_dice(weapon, Dice(1, 2 if weapon is arms.FISTS else 6))
    facts = Attack(figure.id, target.id, bonuses, Roll(dice, None, harm), order.variant, figure.hidden)
    reactions.provoke(draft, Trigger(DODGE, target.id, figure.id, f"{figure.name} attacks {target.name}", pack(facts)))


def after_dodge(draft: Draft, trigger: Trigger, points: int) -> None:
    facts = decode(trigger.facts, Attack)
    attacker, target = draft[facts.attacker], draft[facts.target]
    edge = facts.from_hiding - uses_brace(draft, target)
    if not state.rolling(draft, attacker, target):
        draft.log(
            attacker, f"{attacker.name}'s attack reaches {target.name}" + f", who dodges by {points}" * bool(points)
        )
    elif not target.down:
        roll = d20(
            draft, attacker, Modifier("AC", state.score(target, "ac", AC)), *facts.bonuses, (DODGE, -points), edge=edge
        )
        draft.ask(attacker.id, trigger.prompt, _TO_HIT, facts, roll)


def after_swoop(draft: Draft, trigger: Trigger, points: int) -> None:
    facts = decode(trigger.facts, Attack)
    target, dc = draft[facts.target], Modifier("DC", rules_of(draft.encounter).aim.at(facts.part).save)
    ability = (
        ("Wis", state.score(target, "wis_mod")) if facts.part == "head" else ("Con", state.score(target, "con_mod"))
    )
    roll = d20(draft, target, dc, ability, (SWOOP, points), edge=uses_brace(draft, target))
    draft.ask(target.id, trigger.prompt, _SAVE, facts, roll)


def answer(draft: Draft, reply: Reply) -> None:
    facts, kind = decode(reply.question.task.facts, Attack), reply.question.task.kind
    if not arms.present(draft, (facts.attacker, facts.target)):
        return
    attacker, target = draft[facts.attacker], draft[facts.target]
    if kind == _TO_HIT:
        critical = reply.answer.verdict is Verdict.CRITICAL or (reply.total == 20 and not reply.answer.verdict)
        hits = critical or arms.makes_it(reply)
        log_roll(
            draft, reply, f"{attacker.name} {'critically ' * critical}{'hits' if hits else 'misses'} {target.name}"
        )
        if hits:
            draft.ask(attacker.id, f"Damage to {target.name}", _DAMAGE, replace(facts, critical=critical), facts.damage)
    elif kind == _DAMAGE:
        injury = max(0, arms.result(reply))
        log_roll(draft, reply, f"{target.name} takes {injury} damage", tone=Tone.HARM)
        arms.hurt(draft, target.id, injury)
        if facts.part and not draft[target.id].down:
            _aimed(draft, draft[target.id], facts)
    else:
        log_roll(draft, reply, f"{target.name} {'makes' if arms.makes_it(reply) else 'fails'} the save")
        if not arms.makes_it(reply):
            effect = rules_of(draft.encounter).aim.at(facts.part).effect
            state.affect(
                draft, target.id, DAZED if facts.part == "head" else SHOCKED, state.end_of_next_turn(target), effect
            )


def _aimed(draft: Draft, target: Figure, facts: Attack) -> None:
    aim = rules_of(draft.encounter).aim
    if facts.part in ("head", "torso"):
        prompt = f"{target.name}'s {'Wisdom' if facts.part == 'head' else 'Constitution'} save"
        reactions.provoke(draft, Trigger(SWOOP, target.id, facts.attacker, prompt, pack(facts)))
    else:
        effect = aim.at(facts.part).effect * (aim.critical if facts.critical else 1)
        name = ARM_HIT if facts.part == "arms" else LEG_HIT
        state.affect(draft, target.id, name, state.end_of_next_turn(target), effect, f"{name} −{effect}")
