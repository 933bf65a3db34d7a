"""Injury and Fatigue, and what follows from them: shock, stun, unconsciousness and death."""

import math
from collections.abc import Iterable
from enum import StrEnum
from fractions import Fraction

from msgspec.structs import replace

from hexboard.model import Draft, Figure, FigureId, Mark, Modifier, Posture, Reply, Task, Tone
from hexboard.model.figure_events import Changed
from hexboard.systems.gurps.combat.injury import Injury
from hexboard.systems.gurps.combat.locations import LEGS, part_of
from hexboard.systems.gurps.combat.marks import Aim, Crippled, Dead, Failing, Shock, Stunned
from hexboard.systems.gurps.combat.rules import BlowRules, combat_rules
from hexboard.systems.gurps.combat.sheet import stats_of
from hexboard.systems.gurps.combat.success import against_attribute, verdict
from hexboard.systems.kit.rolls import log_roll, modifiers, rolling


class Peril(StrEnum):
    DEATH = "death"
    MAJOR_WOUND = "major-wound"
    FAILING = "no-hp-left"
    STUN = "stunned"
    SURPRISE = "surprise"


_PROMPTS = {
    Peril.DEATH: "roll HT or die",
    Peril.MAJOR_WOUND: "roll HT or fall stunned",
    Peril.FAILING: "roll HT or pass out",
    Peril.STUN: "roll HT to recover",
    Peril.SURPRISE: "roll IQ to recover",
}


class HealthCheck(Task, frozen=True, tag="gurps.health-check"):
    figure: FigureId
    of: Peril
    modifiers: tuple[Modifier, ...] = ()

    def resume(self, draft: Draft) -> None:
        figure = draft.encounter.figure(self.figure)
        if figure is None or figure.mark(Dead) or (figure.down and self.of is not Peril.DEATH):
            return
        situation = ((each.reason, each.value) for each in self.modifiers)
        roll = against_attribute(draft.encounter, figure, "iq" if self.of is Peril.SURPRISE else "ht", *situation)
        draft.ask(figure.id, f"{figure.name}: {_PROMPTS[self.of]}", self, roll)

    def answer(self, draft: Draft, reply: Reply) -> None:
        name, made = draft[self.figure].name, verdict(reply).succeeds
        if self.of in (Peril.STUN, Peril.SURPRISE):
            log_roll(draft, reply, f"{name} {'recovers' if made else 'is still stunned'}")
            if made:
                draft.unmark(self.figure, Stunned)
        elif self.of is Peril.MAJOR_WOUND:
            log_roll(draft, reply, f"{name} {'bears the wound' if made else 'falls stunned'}")
            if not made:
                draft.emit(Changed(self.figure, posture=Posture.LYING))
                stun(draft, self.figure)
        else:
            what = "alive" if self.of is Peril.DEATH else "conscious"
            log_roll(draft, reply, f"{name} {'stays' if made else 'fails to stay'} {what}")
            if not made:
                fell(draft, self.figure, dead=self.of is Peril.DEATH)


def is_stunned(figure: Figure) -> bool:
    return figure.mark(Stunned) is not None


def shock(rules: BlowRules, figure: Figure) -> int:
    wounds = figure.marks_of(Shock)
    if not wounds:
        return 0
    most = rules.most_shock * (2 if any(each.doubled for each in wounds) else 1)
    return -min(most, sum(each.points for each in wounds))


def crippled(figure: Figure, side: str, parts: Iterable[str]) -> bool:
    return any(figure.mark(Crippled, f"{side} {part}") for part in parts)


def why_not_adopt(figure: Figure, posture: Posture) -> str:
    lame = [mark.location for mark in figure.marks_of(Crippled) if part_of(mark.location) in LEGS]
    on_its_feet = posture in (Posture.STANDING, Posture.CROUCHING)
    return f"{figure.name} cannot stand on a crippled {lame[0]}" if lame and on_its_feet else ""


def weaknesses(rules: BlowRules, figure: Figure) -> list[str]:
    """Each of these halves Move and Dodge."""
    stats = stats_of(figure)
    pools = (("reeling", figure.injury, stats.hp), ("tired", figure.fatigue, stats.fp))
    return [name for name, lost, full in pools if lost and full and full - lost < full * rules.reeling]


def halved(rules: BlowRules, figure: Figure, score: Fraction) -> Fraction:
    for _ in weaknesses(rules, figure):
        score = min(score, Fraction(math.ceil(score / 2)))
    return score


def conditions(rules: BlowRules, figure: Figure) -> list[str]:
    if figure.down:
        return ["dead" if figure.mark(Dead) else "unconscious"]
    stun, pain = figure.mark(Stunned), shock(rules, figure)
    return [
        *(["surprised" if stun.surprised else "stunned"] if stun else []),
        *([f"shock −{-pain}"] if pain else []),
        *weaknesses(rules, figure),
        *(f"crippled {mark.location}" for mark in figure.marks_of(Crippled)),
    ]


def wound(draft: Draft, victim: FigureId, injury: Injury) -> None:
    """Take the injury, and put off the rolls that follow from it."""
    figure, combat, points = draft[victim], combat_rules(draft.encounter), injury.points
    rules, location, hp = combat.blows, combat.locations[injury.location], stats_of(figure).hp
    draft.emit(Changed(victim, injury=figure.injury + points))
    draft.unmark(victim, Aim)
    if pain := points // max(1, hp // rules.shock_hp) * (2 if injury.double_shock else 1):
        number = 1 + max((mark.wound for mark in figure.marks_of(Shock)), default=0)
        draft.mark(victim, Shock(number, pain, injury.double_shock, until=draft.now + rules.shock_lasts))
    if injury.cripples and not figure.mark(Crippled, injury.location):
        _cripple(draft, figure, injury.location)
    review(draft, rules, victim)
    # The last task is done first, so life is settled before the fall.
    if injury.cripples or points > hp * rules.major_wound:
        draft.put_off(HealthCheck(victim, Peril.MAJOR_WOUND, modifiers((injury.location, location.knockdown))))
    elif pain and location.sensitive:
        draft.put_off(HealthCheck(victim, Peril.MAJOR_WOUND))
    for multiple in range(1, rules.certain_death):
        if figure.injury < hp * (multiple + 1) <= figure.injury + points:
            draft.put_off(HealthCheck(victim, Peril.DEATH))


def _cripple(draft: Draft, figure: Figure, location: str) -> None:
    draft.mark(figure.id, Crippled(location))
    falls = bool(why_not_adopt(draft[figure.id], figure.posture))
    if falls:
        draft.emit(Changed(figure.id, posture=Posture.LYING))
    draft.log(figure, f"{figure.name}'s {location} is crippled" + (", and it falls" if falls else ""), tone=Tone.HARM)


def tire(draft: Draft, rules: BlowRules, tiring: FigureId, points: int, why: str) -> None:
    figure = draft[tiring]
    draft.emit(Changed(tiring, fatigue=figure.fatigue + points))
    draft.log(figure, f"{figure.name} loses {points} FP", why, Tone.HARM)
    review(draft, rules, tiring)


def review(draft: Draft, rules: BlowRules, figure_id: FigureId) -> None:
    """Apply the thresholds that need no roll."""
    figure = draft[figure_id]
    stats = stats_of(figure)
    if figure.injury >= stats.hp * (rules.certain_death + 1):
        fell(draft, figure_id, dead=True)
    elif stats.fp and figure.fatigue >= 2 * stats.fp:
        fell(draft, figure_id, dead=False)
    elif figure.injury < stats.hp:
        draft.unmark(figure_id, Failing)
    elif not figure.down and not figure.mark(Failing):
        draft.mark(figure_id, Failing(until=draft.now + 1))


def fell(draft: Draft, figure_id: FigureId, *, dead: bool) -> None:
    figure = draft[figure_id]
    if figure.mark(Dead) or (figure.down and not dead):
        return
    draft.emit(Changed(figure_id, down=True, posture=Posture.LYING, watch=None))
    for kind in (Stunned, Failing, Aim):
        draft.unmark(figure_id, kind)
    if dead:
        draft.mark(figure_id, Dead())
    draft.log(figure, f"{figure.name} {'dies' if dead else 'passes out'}", tone=Tone.HARM)


def revive(draft: Draft, rules: BlowRules, figure_id: FigureId) -> None:
    """The GM's word ends stun, crippling, unconsciousness or death, though wounds past all hope still tell."""
    figure = draft[figure_id]
    for mark in (*figure.marks_of(Stunned), *figure.marks_of(Dead), *figure.marks_of(Crippled)):
        draft.remove_mark(figure_id, mark)
    draft.emit(Changed(figure_id, down=False))
    review(draft, rules, figure_id)


def stun(draft: Draft, figure_id: FigureId, *, surprised: bool = False) -> None:
    draft.mark(figure_id, Stunned(surprised, until=draft.now + 1))


def expire(draft: Draft, figure_id: FigureId, mark: Mark) -> None:
    """A mark's time has come. Most just end; stun and failing health are rolled for each second."""
    figure = draft[figure_id]
    if isinstance(mark, Stunned | Failing) and rolling(draft, figure):
        peril = Peril.FAILING if isinstance(mark, Failing) else Peril.SURPRISE if mark.surprised else Peril.STUN
        again = Failing(rolled=True) if isinstance(mark, Failing) else mark
        draft.mark(figure_id, replace(again, until=draft.now + 1))
        draft.put_off(HealthCheck(figure_id, peril))
    else:
        draft.unmark(figure_id, type(mark), *mark.key)
        if isinstance(mark, Stunned):
            draft.log(figure, f"{figure.name} recovers")
