"""A blow, from the attack roll to the injury.

Every score is fixed as the blow lands and travels with it, so blows of one instant cannot affect each other.
"""

import math

from msgspec import Struct
from msgspec.structs import replace

from hexboard.basics.exact import ONE, amount
from hexboard.model import Draft, FigureId, Reply, Roll, RollKind, Task, Tone, Verdict
from hexboard.systems.gurps.combat.rules import combat_rules
from hexboard.systems.gurps.combat.scores import BLOCK, DODGE, PARRY
from hexboard.systems.gurps.combat.sheet import stats_of
from hexboard.systems.gurps.combat.success import contest_margin, verdict
from hexboard.systems.gurps.combat.wounds import wound
from hexboard.systems.kit.rolls import log_roll
from hexboard.systems.kit.scores import bonus_to
from hexboard.systems.kit.targets import present

_DONE = {PARRY: "parries", BLOCK: "blocks", DODGE: "dodges"}


class Guard(Struct, frozen=True):
    defence: str
    roll: Roll


class Blow(Task, frozen=True, tag="gurps.blow"):
    attacker: FigureId
    target: FigureId
    attack: Roll
    damage: Roll
    damage_type: str
    armour_divisor: int = 1
    guards: tuple[Guard, ...] = ()  # the defences still to be rolled
    why_unguarded: str = ""
    guards_unchosen: bool = False  # the target chooses only once the attack is on target
    is_missile: bool = False
    halved: bool = False  # by range
    contest: bool = False  # attack and defence are one Quick Contest
    margin: int = 0  # the attacker's, in that contest
    fixed_dr: int | None = None  # in place of the target's own. Only a blow saved in format 1 has it

    def resume(self, draft: Draft) -> None:
        if present(draft, self.attacker, self.target):
            prompt = f"{draft[self.attacker].name} attacks {draft[self.target].name}"
            draft.ask(self.attacker, prompt, self, self.attack, RollKind.ATTACK)

    def answer(self, draft: Draft, reply: Reply) -> None:
        if present(draft, self.attacker, self.target):
            stage = {RollKind.ATTACK: _attacked, RollKind.DEFENCE: _defended}.get(reply.question.kind, _damaged)
            stage(draft, self, reply)


class OnTarget(Task, frozen=True, tag="gurps.on-target"):
    """A blow whose target has yet to choose a defence. The timing that set `guards_unchosen` resumes it."""

    blow: Blow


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
        draft.put_off(OnTarget(blow))
    elif result.succeeds:
        text = f"{attacker} is on target" if blow.guards else f"{attacker} hits {target}"
        log_roll(draft, reply, text, f". No defence: {blow.why_unguarded}" if blow.why_unguarded else "")
        go_on(draft, blow)
    else:
        misses = "critically misses" if result is Verdict.FUMBLE else "misses"
        log_roll(draft, reply, f"{attacker} {misses} {target}")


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
        draft.ask(blow.target, f"{target} {_DONE[guard.defence]} {attacker}", blow, guard.roll, RollKind.DEFENCE)
    else:
        draft.ask(blow.attacker, f"{attacker}'s damage to {target}", blow, blow.damage, RollKind.DAMAGE)


def _damaged(draft: Draft, blow: Blow, reply: Reply) -> None:
    rules, target = combat_rules(draft.encounter).blows, draft[blow.target]
    damage = max(0, reply.total + reply.roll.adjustment) // (2 if blow.halved else 1)
    dr = max(0, stats_of(target).dr + bonus_to(draft.encounter, target, "dr")) // blow.armour_divisor
    dr = dr if blow.fixed_dr is None else blow.fixed_dr
    through = max(0, damage - dr)
    multiplier = rules.wounding.get(blow.damage_type, ONE)
    injury = max(1, math.floor(through * multiplier)) if through else 0
    then = f". {damage}{' (halved by range)' if blow.halved else ''} less DR {dr}"
    then += f", × {amount(multiplier)} for {blow.damage_type}" if through else ""
    text = f"{target.name} takes {injury} injury" if injury else f"{target.name} is unhurt"
    log_roll(draft, reply, text, then, Tone.HARM if injury else Tone.ROLL)
    if injury:
        wound(draft, rules, blow.target, injury)
