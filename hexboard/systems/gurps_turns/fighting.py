"""Attacks and feints, and the defences that the target's last manoeuvre allows."""

from msgspec.structs import replace

from hexboard.basics.codec import decode, pack
from hexboard.geometry import Arc
from hexboard.model import Draft, Encounter, Figure, Modifier, Order, Roll, Task
from hexboard.systems.crowds import yards_between
from hexboard.systems.declared import Choice
from hexboard.systems.gurps import blows, scores, success, wounds
from hexboard.systems.gurps.blows import Blow, Guard
from hexboard.systems.gurps.contests import CONTEST, FEINTED, Contest
from hexboard.systems.gurps.readying import shots_left, use_shot
from hexboard.systems.gurps.scores import BLOCK, DODGE, PARRY
from hexboard.systems.gurps.sheet import arms_of, stats_of
from hexboard.systems.gurps_turns.rules import (
    ALL_OUT,
    EVALUATE,
    FEINT,
    FROZEN,
    GUARD,
    MANOEUVRE,
    MOVE_AND_ATTACK,
    rules_of,
)
from hexboard.systems.rolls import working
from hexboard.systems.turns import reactions, state
from hexboard.systems.turns.arms import modifiers, present
from hexboard.systems.turns.book import Trigger

DEFENCES = (PARRY, BLOCK, DODGE)
ATTACKED, DOUBLE = "attacked", "double"


def why_out_of_reach(encounter: Encounter, figure: Figure, foe: Figure, weapon: str | None = None) -> str | None:
    return scores.why_cannot_strike(encounter.board, arms_of(figure, weapon), figure, foe)


def attack(draft: Draft, figure: Figure, order: Order) -> None:
    encounter, arms, target = draft.encounter, arms_of(figure, order.weapon), draft.encounter.figure(order.target)
    what = FEINT if order.do == FEINT else "attack"
    if arms.range and order.do != FEINT:
        if not shots_left(figure, arms):
            draft.log(figure, f"{figure.name} cannot shoot: the {arms.name} is not loaded")
            return
        use_shot(draft, figure, arms)
    if target is None:
        draft.log(figure, f"{figure.name}'s {what} is made, at no target")
    elif why := why_out_of_reach(encounter, figure, target, order.weapon):
        draft.log(figure, f"{figure.name}'s {what} misses {target.name}: {why}")
    elif not state.rolling(draft, figure, target):
        draft.log(figure, f"{figure.name}'s {what} reaches {target.name}")
        if order.do != FEINT:
            offer_defences(draft, _blow(encounter, figure, target, order), rolled=False)
    elif order.do == FEINT:
        best = scores.best_combat_score(target)
        roll = _attack_roll(encounter, figure, target, order)
        draft.put_off(CONTEST, Contest(FEINT, figure.id, target.id, roll, success.against(best.reason, best.value)))
    else:
        draft.put_off(blows.BLOW, _blow(encounter, figure, target, order))


def on_target(draft: Draft, task: Task) -> None:
    blow = decode(task.facts, Blow)
    if present(draft, (blow.attacker, blow.target)):
        offer_defences(draft, blow, rolled=True)


def offer_defences(draft: Draft, blow: Blow, *, rolled: bool) -> None:
    prompt = f"{draft[blow.attacker].name} attacks {draft[blow.target].name}"
    reactions.provoke(
        draft, Trigger(ATTACKED, blow.target, blow.attacker, prompt, pack(replace(blow, guards_unchosen=rolled)))
    )


def allowed(encounter: Encounter, figure: Figure) -> list[str]:
    """The defences that its manoeuvre, its gear and the turn so far leave it."""
    manoeuvre = figure.mark(MANOEUVRE)
    did = manoeuvre.word if manoeuvre else ""
    if did == ALL_OUT or figure.down or (state.effect(figure, FROZEN) and not state.score(figure, "combat_reflexes")):
        return []
    spent = {PARRY: did == MOVE_AND_ATTACK, BLOCK: state.uses(figure, BLOCK) >= rules_of(encounter).manoeuvres.blocks}
    return [each for each in DEFENCES if scores.is_equipped_to(figure, each) and not spent.get(each)]


def defences(encounter: Encounter, trigger: Trigger) -> list[Choice]:
    figure, attacker = encounter.figures[trigger.reactor], encounter.figures[trigger.provoker]
    if decode(trigger.facts, Blow).why_unguarded:
        return []
    kinds = [each for each in allowed(encounter, figure) if each != PARRY or not arms_of(attacker).range]
    rolls = sorted(
        ((kind, _defence_roll(encounter, figure, attacker, kind)) for kind in kinds), key=lambda each: -each[1].target
    )
    return [
        reactions.choice(
            Order(figure.id, kind),
            f"{kind.title()} {roll.target}",
            odds=success.chance(roll.target),
            detail=working(roll),
        )
        for kind, roll in rolls
    ]


def defend(draft: Draft, trigger: Trigger, order: Order | None) -> None:
    encounter, blow = draft.encounter, decode(trigger.facts, Blow)
    figure, attacker, guards = draft[trigger.reactor], draft[trigger.provoker], []
    if order:
        guard = figure.mark(GUARD)
        others = [each.key for each in defences(encounter, trigger) if each.key != order.do]
        for kind in [order.do, *others[:1] * bool(guard and guard.word == DOUBLE)]:
            roll = _defence_roll(encounter, figure, attacker, kind)
            guards.append(
                Guard(kind.title(), replace(roll, modifiers=roll.modifiers + modifiers(("GM", order.modifier))))
            )
        state.use(draft, figure.id, order.do)
        draft.unmark(figure.id, wounds.AIM)
    if blow.guards_unchosen:
        blows.go_on(draft, replace(blow, guards=tuple(guards)))
    elif order:
        draft.log(figure, f"{figure.name} meets it with a {order.do}")


def _attack_roll(encounter: Encounter, figure: Figure, target: Figure, order: Order) -> Roll:
    rules, arms = rules_of(encounter), arms_of(figure, order.weapon)
    aim, study, moving = figure.mark(wounds.AIM), figure.mark(EVALUATE), order.do == MOVE_AND_ATTACK
    named = [
        ("shock", wounds.shock(rules.blows, figure)),
        ("all-out", rules.manoeuvres.all_out_skill * (order.do == ALL_OUT and order.variant != "damage")),
        ("size", scores.size_modifier(arms, figure, target)),
        ("moving", rules.manoeuvres.move_and_attack * moving),
    ]
    if arms.range:
        aimed = (
            aim and aim.other in (None, target.id) and arms.accuracy + min(aim.value - 1, rules.manoeuvres.further_aims)
        )
        yards = yards_between(figure, target)
        named += [(f"{yards} yards", rules.blows.range_modifier(yards)), ("aim", 0 if moving else aimed or 0)]
        named.append(("cover", -encounter.board.terrain_at(target.at).cover))
    else:
        named.append((figure.posture, rules.postures.of(figure.posture).attack))
        named.append(("evaluate", study.value if study and study.other == target.id else 0))
    roll = success.against(arms.name, arms.skill, *named, (order.note or "GM", order.modifier))
    cap = rules.manoeuvres.move_and_attack_most
    over = roll.target - cap if moving else 0
    return replace(roll, modifiers=(*roll.modifiers, Modifier(f"no more than {cap}", -over))) if over > 0 else roll


def _blow(encounter: Encounter, figure: Figure, target: Figure, order: Order) -> Blow:
    arms, strong = arms_of(figure, order.weapon), order.do == ALL_OUT and order.variant == "damage"
    behind = target.at.arc_of(figure.at, target.facing) is Arc.BACK and not _came_from_view(figure, target)
    return Blow(
        figure.id,
        target.id,
        _attack_roll(encounter, figure, target, order),
        Roll(arms.damage.dice, None, modifiers(("all-out", rules_of(encounter).manoeuvres.all_out_damage * strong))),
        arms.damage.type,
        stats_of(target).dr // arms.damage.armour_divisor,
        why_unguarded="the attacker is hidden" if figure.hidden else "it comes from behind" if behind else "",
        guards_unchosen=True,
        halved=0 < arms.half_range <= yards_between(figure, target),
    )


def _came_from_view(figure: Figure, target: Figure) -> bool:
    turn = figure.mark(MANOEUVRE)
    return bool(turn and turn.at and target.at.arc_of(turn.at, target.facing) is not Arc.BACK)


def _defence_roll(encounter: Encounter, figure: Figure, attacker: Figure, kind: str) -> Roll:
    rules, guard, feint = rules_of(encounter), figure.mark(GUARD), figure.mark(FEINTED, attacker.id)
    score = scores.defence_score(rules.blows, figure, kind)
    stunned = wounds.is_stunned(figure) or state.effect(figure, FROZEN) is not None
    return success.against(
        score.reason,
        score.value,
        ("from the side", rules.blows.from_the_side * (figure.at.arc_of(attacker.at, figure.facing) is not Arc.FRONT)),
        (figure.posture, rules.postures.of(figure.posture).defence),
        ("stunned", rules.blows.stunned_defence * stunned),
        ("all-out", rules.manoeuvres.all_out_defense * bool(guard and guard.word == kind)),
        ("further parry", rules.manoeuvres.further_parry * state.uses(figure, PARRY) * (kind == PARRY)),
        ("feinted", -feint.value if feint else 0),
    )
