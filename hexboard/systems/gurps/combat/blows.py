"""A blow, from the attack roll to the injury.

Every score is fixed as the blow lands and travels with it, so blows of one instant cannot affect each other.
"""

from msgspec import Struct
from msgspec.structs import replace

from hexboard.dice import Dice
from hexboard.model import Draft, FigureId, Reply, Roll, RollKind, Task, Tone, Verdict
from hexboard.systems.gurps.combat.injury import injury_from
from hexboard.systems.gurps.combat.locations import LEFT, LIMBS, RANDOM, RIGHT, TORSO
from hexboard.systems.gurps.combat.rules import combat_rules
from hexboard.systems.gurps.combat.scores import BLOCK, DODGE, PARRY
from hexboard.systems.gurps.combat.success import THREE_DICE, contest_margin, judge, margin, verdict
from hexboard.systems.gurps.combat.wounds import wound
from hexboard.systems.kit import rolls
from hexboard.systems.kit.rolls import log_roll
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
    location: str = TORSO  # it may be left to the dice, wholly or as to its side
    from_behind: bool = False  # for a random location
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
            _STAGES[reply.question.kind](draft, self, reply)


class OnTarget(Task, frozen=True, tag="gurps.on-target"):
    """A blow whose target has yet to choose a defence. The timing that set `guards_unchosen` resumes it."""

    blow: Blow


def _attacked(draft: Draft, blow: Blow, reply: Reply) -> None:
    attacker, target, result = draft[blow.attacker].name, draft[blow.target].name, verdict(reply)
    if _is_near_miss(draft, blow, reply):
        draft.log(draft[blow.attacker], f"{attacker} misses the {blow.location} by 1, and so strikes at the torso")
        blow, result = replace(blow, location=TORSO), Verdict.SUCCESS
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


def _is_near_miss(draft: Draft, blow: Blow, reply: Reply) -> bool:
    """A 17 or 18 always misses. In a contest of skill the roll is not judged by itself."""
    if blow.location == RANDOM or reply.answer.verdict or (blow.contest and blow.guards):
        return False
    by_one = margin(reply) == -1 and judge(reply.total, reply.total).succeeds and verdict(reply) is Verdict.FAILURE
    return by_one and combat_rules(draft.encounter).locations[blow.location].near_miss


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
    elif blow.location == RANDOM:
        draft.ask(blow.attacker, f"Where {attacker} hits {target}", blow, Roll(THREE_DICE))
    elif blow.location in LIMBS:
        draft.ask(blow.attacker, f"Which {blow.location}: 1 to 3 is {target}'s right", blow, Roll(Dice(1)))
    else:
        draft.ask(blow.attacker, f"{attacker}'s damage to {target}", blow, blow.damage, RollKind.DAMAGE)


def _located(draft: Draft, blow: Blow, reply: Reply) -> None:
    if blow.location == RANDOM:
        location = combat_rules(draft.encounter).locations.at_random(rolls.result(reply), from_behind=blow.from_behind)
    else:
        location = f"{RIGHT if rolls.result(reply) <= 3 else LEFT} {blow.location}"
    log_roll(draft, reply, f"The blow finds {draft[blow.target].name}'s {location}")
    go_on(draft, replace(blow, location=location))


def _damaged(draft: Draft, blow: Blow, reply: Reply) -> None:
    target, damage = draft[blow.target], max(0, rolls.result(reply)) // (2 if blow.halved else 1)
    injury = injury_from(
        draft.encounter, target, damage, blow.damage_type, blow.location, blow.armour_divisor, blow.fixed_dr
    )
    where = "" if blow.location == TORSO else f" to the {blow.location}"
    text = f"{target.name} takes {injury.points} injury{where}" if injury.points else f"{target.name} is unhurt"
    then = f". {damage}{' (halved by range)' if blow.halved else ''} {injury.working}"
    log_roll(draft, reply, text, then, Tone.HARM if injury.points else Tone.ROLL)
    if injury.points:
        wound(draft, blow.target, injury)


_STAGES = {RollKind.ATTACK: _attacked, RollKind.DEFENCE: _defended, RollKind.OTHER: _located, RollKind.DAMAGE: _damaged}
