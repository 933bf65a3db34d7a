"""What each manoeuvre needs and does, and the GM's word."""

from msgspec.structs import replace

from hexboard.basics.errors import BadInput
from hexboard.model import Draft, Encounter, Figure, Order, Posture
from hexboard.systems.gurps.combat import readiness, wounds
from hexboard.systems.gurps.combat.params import DurationParams, PostureParams, check_params
from hexboard.systems.gurps.turns import attacks, initiative, names, turn_order, waits
from hexboard.systems.gurps.turns.marks import AllOutDefence, Evaluating, Manoeuvre, NamedEffect
from hexboard.systems.gurps.turns.params import EffectParams, GuardParams, SpellParams
from hexboard.systems.gurps.turns.rules import rules_of
from hexboard.systems.turns import state

_PLAIN = {names.READY: readiness.ready, names.AIM: readiness.aim, names.POSTURE: readiness.change_position}


def check(encounter: Encounter, figure: Figure, order: Order) -> Order:
    if order.do == names.POSTURE and order.of(PostureParams).posture is None:
        raise BadInput("a change of posture needs 'posture'")
    if order.do == names.TRIGGER and order.target is None:
        raise BadInput(f"{order.do} needs a 'target'")
    if order.do in (names.DO_NOTHING, names.POSTURE) and (order.to or order.steps):
        raise BadInput(f"{order.do} allows no step")
    check_params(encounter, figure, order)
    return order


def may_begin(encounter: Encounter, figure: Figure, order: Order) -> bool:
    """After a step, only a manoeuvre that allows one can follow in the same turn."""
    steps = order.do == names.STEP or order.to is not None or bool(order.steps)
    return not (state.uses(figure, names.STEP) and (steps or order.do in names.WITHOUT_A_STEP))


def turns_for(figure: Figure, order: Order) -> int:
    """How many manoeuvres an order takes. From lying to its feet, a figure kneels first."""
    if figure.posture is Posture.LYING and order.of(PostureParams).posture in (Posture.STANDING, Posture.CROUCHING):
        return 2
    return order.of(DurationParams).turns


def begin(draft: Draft, figure: Figure, order: Order) -> None:
    """From here on the manoeuvre decides its defences."""
    if order.do != names.STEP and (turn := figure.mark(Manoeuvre)):
        draft.mark(figure.id, replace(turn, did=order.do))


def act(draft: Draft, figure: Figure, order: Order, *, last: bool) -> bool:
    turn_order.end_manoeuvre(draft, figure)
    target = draft.encounter.figure(order.target)
    if order.do in names.BLOWS:
        attacks.attack(draft, figure, order)
    elif order.do == names.POSTURE and not last:
        halfway = replace(order, params=PostureParams(Posture.KNEELING))
        draft.log(figure, f"{figure.name} {readiness.change_position(draft, figure, halfway)}")
    elif order.do in _PLAIN:
        draft.log(figure, f"{figure.name} {_PLAIN[order.do](draft, figure, order)}")
    elif order.do == names.WAIT:
        waits.begin(draft, figure, order)
    elif order.do == names.ALL_OUT_DEFENSE:
        variant = order.of(GuardParams).variant
        draft.mark(figure.id, AllOutDefence(variant, turn=state.start_of_next_turn(figure)))
        draft.log(figure, f"{figure.name} defends all out: {variant}")
    elif order.do == names.EVALUATE and target:
        _evaluate(draft, figure, target)
    elif order.do == names.CONCENTRATE:
        draft.log(figure, f"{figure.name} {'finishes' if last else 'is'} concentrating", order.label)
        spell = order.of(SpellParams)
        if last and spell.variant:
            _affect(draft, target or figure, order.label, spell.variant)
        if last and spell.fp:
            wounds.tire(draft, rules_of(draft.encounter).blows, figure.id, spell.fp, order.label)
    else:
        return False
    return True


def take_word(draft: Draft, figure: Figure, order: Order) -> None:
    if order.do == names.TRIGGER:
        waits.set_off(draft, figure, order)
    elif order.do == names.INITIATIVE:
        initiative.roll_for(draft, figure, order)
    elif order.do == names.STUN:
        wounds.stun(draft, figure.id)
        draft.log(figure, f"{figure.name} is stunned", order.note)
    else:
        _affect(draft, figure, order.label, order.of(EffectParams).variant)


def _evaluate(draft: Draft, figure: Figure, target: Figure) -> None:
    mark, most = figure.mark(Evaluating), rules_of(draft.encounter).manoeuvres.most_evaluate
    bonus = min(1 + (mark.bonus if mark and mark.other == target.id else 0), most)
    draft.mark(figure.id, Evaluating(bonus, other=target.id))
    draft.log(figure, f"{figure.name} evaluates {target.name}: +{bonus}")


def _affect(draft: Draft, figure: Figure, label: str, lasts: str) -> None:
    # A turn ends with its reactive phase, which is as the next one begins.
    name, turn = label or "effect", state.start_of_next_turn(figure) + (lasts == "next_turn")
    draft.mark(figure.id, NamedEffect(name, turn=turn))
    draft.log(figure, f"{name.capitalize()} lasts on {figure.name} until the end of {names.LASTS[lasts]}")
