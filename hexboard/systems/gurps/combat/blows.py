"""A blow, from the attack roll to the injury.

Every score is fixed as the blow lands and travels with it, so blows of one instant cannot affect each other.
"""

import math

from msgspec import Struct
from msgspec.structs import replace

from hexboard.basics.codec import decode
from hexboard.basics.exact import ONE, amount
from hexboard.model import Draft, FigureId, Reply, Roll, Task, Tone, Verdict
from hexboard.systems.gurps.combat.rules import BlowRules
from hexboard.systems.gurps.combat.scores import BLOCK, DODGE, PARRY
from hexboard.systems.gurps.combat.success import contest_margin, verdict
from hexboard.systems.gurps.combat.wounds import wound
from hexboard.systems.kit.rolls import ATTACK_ROLL, DAMAGE_ROLL, DEFENCE_ROLL, log_roll
from hexboard.systems.kit.targets import present

BLOW, ON_TARGET = "blow", "on-target"  # kinds of task
_DONE = {PARRY: "parries", BLOCK: "blocks", DODGE: "dodges"}


class Guard(Struct, frozen=True):
    defence: str
    roll: Roll


class Blow(Struct, frozen=True, omit_defaults=True):
    attacker: FigureId
    target: FigureId
    attack: Roll
    damage: Roll
    damage_type: str
    dr: int
    guards: tuple[Guard, ...] = ()  # the defences still to be rolled
    why_unguarded: str = ""
    guards_unchosen: bool = False  # the target chooses only once the attack is on target
    is_missile: bool = False
    halved: bool = False  # by range
    contest: bool = False  # attack and defence are one Quick Contest
    margin: int = 0  # the attacker's, in that contest


def strike(draft: Draft, task: Task) -> None:
    blow = decode(task.facts, Blow)
    if present(draft, blow.attacker, blow.target):
        prompt = f"{draft[blow.attacker].name} attacks {draft[blow.target].name}"
        draft.ask(blow.attacker, prompt, ATTACK_ROLL, blow, blow.attack)


def answer(draft: Draft, rules: BlowRules, reply: Reply) -> None:
    blow = decode(reply.question.task.facts, Blow)
    if not present(draft, blow.attacker, blow.target):
        return
    if reply.question.task.kind == ATTACK_ROLL:
        _attacked(draft, blow, reply)
    elif reply.question.task.kind == DEFENCE_ROLL:
        _defended(draft, blow, reply)
    else:
        _damaged(draft, rules, blow, reply)


def _attacked(draft: Draft, blow: Blow, reply: Reply) -> None:
    attacker, target, result = draft[blow.attacker].name, draft[blow.target].name, verdict(reply)
    if result is Verdict.CRITICAL:
        log_roll(draft, reply, f"{attacker} lands a critical hit on {target}", ". No defence")
        go_on(draft, replace(blow, guards=()))
    elif blow.contest and blow.guards and result is not Verdict.FUMBLE:
        log_roll(draft, reply, f"{attacker} attacks {target} in a contest of skill")
        go_on(draft, replace(blow, margin=contest_margin(reply)))
    elif result.succeeds and blow.guards_unchosen:
        log_roll(draft, reply, f"{attacker} is on target")
        draft.put_off(ON_TARGET, blow)
    elif result.succeeds:
        text = f"{attacker} is on target" if blow.guards else f"{attacker} hits {target}"
        log_roll(draft, reply, text, f". No defence: {blow.why_unguarded}" if blow.why_unguarded else "")
        go_on(draft, blow)
    else:
        log_roll(draft, reply, f"{attacker} {'critically ' * (result is Verdict.FUMBLE)}misses {target}")


def _defended(draft: Draft, blow: Blow, reply: Reply) -> None:
    guard, target, result = blow.guards[0], draft[blow.target].name, verdict(reply)
    held = contest_margin(reply) >= blow.margin if blow.contest else result.succeeds
    then = f". Margin {contest_margin(reply)} to {blow.margin}" if blow.contest else ""
    if not blow.contest and result in (Verdict.CRITICAL, Verdict.FUMBLE):
        then = f". A {result}"
    log_roll(draft, reply, f"{target} {_DONE[guard.defence] if held else f'fails to {guard.defence}'}", then)
    if not held:
        go_on(draft, replace(blow, guards=blow.guards[1:]))


def go_on(draft: Draft, blow: Blow) -> None:
    attacker, target = draft[blow.attacker].name, draft[blow.target].name
    if blow.guards:
        guard = blow.guards[0]
        draft.ask(blow.target, f"{target} {_DONE[guard.defence]} {attacker}", DEFENCE_ROLL, blow, guard.roll)
    else:
        draft.ask(blow.attacker, f"{attacker}'s damage to {target}", DAMAGE_ROLL, blow, blow.damage)


def _damaged(draft: Draft, rules: BlowRules, blow: Blow, reply: Reply) -> None:
    damage = max(0, reply.total + reply.roll.adjustment) // (2 if blow.halved else 1)
    through = max(0, damage - blow.dr)
    multiplier = rules.wounding.get(blow.damage_type, ONE)
    injury = max(1, math.floor(through * multiplier)) if through else 0
    then = f". {damage}{' (halved by range)' * blow.halved} less DR {blow.dr}"
    then += f", × {amount(multiplier)} for {blow.damage_type}" if through else ""
    target = draft[blow.target].name
    text = f"{target} takes {injury} injury" if injury else f"{target} is unhurt"
    log_roll(draft, reply, text, then, Tone.HARM if injury else Tone.ROLL)
    if injury:
        wound(draft, rules, blow.target, injury)
