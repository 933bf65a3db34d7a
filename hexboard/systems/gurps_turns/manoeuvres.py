"""What each manoeuvre needs and does, and the GM's word."""

from msgspec.structs import replace

from hexboard.basics.errors import BadInput, one_of
from hexboard.model import Draft, Encounter, Figure, Mark, Order
from hexboard.systems.gurps import readying, wounds
from hexboard.systems.gurps_turns import fighting, waiting, words
from hexboard.systems.gurps_turns.rules import rules_of
from hexboard.systems.turns import state

_VARIANTS = {
    words.ALL_OUT: ("skill", "damage"),
    words.ALL_OUT_DEFENSE: (*reversed(words.DEFENCES), words.DOUBLE),
    words.CONCENTRATE: ("", *words.LASTS),
    words.WAIT: ("", words.TRIGGER),
    words.EFFECT: tuple(words.LASTS),
}
_PLAIN = {words.READY: readying.ready, words.AIM: readying.aim, words.POSTURE: readying.change_position}


def check(encounter: Encounter, figure: Figure, order: Order) -> Order:
    if order.do == words.POSTURE and order.posture is None:
        raise BadInput("a change of posture needs 'posture'")
    if order.do == words.TRIGGER and order.target is None:
        raise BadInput(f"{order.do} needs a 'target'")
    if order.do in (words.DO_NOTHING, words.POSTURE) and (order.to or order.steps):
        raise BadInput(f"{order.do} allows no step")
    variants = _VARIANTS.get(order.do)
    return replace(order, variant=one_of("variant", order.variant or variants[0], variants)) if variants else order


def may_begin(encounter: Encounter, figure: Figure, order: Order) -> bool:
    """After a step, only a manoeuvre that allows one can follow in the same turn."""
    steps = order.do == words.STEP or order.to is not None or bool(order.steps)
    return not (state.uses(figure, words.STEP) and (steps or order.do in words.WITHOUT_A_STEP))


def begin(draft: Draft, figure: Figure, order: Order) -> None:
    """From here on the manoeuvre decides its defences."""
    if order.do != words.STEP and (turn := figure.mark(words.MANOEUVRE)):
        draft.mark(figure.id, replace(turn, word=order.do))


def act(draft: Draft, figure: Figure, order: Order, *, last: bool) -> bool:
    state.finish_turn(draft, figure.id)
    target = draft.encounter.figure(order.target)
    if order.do in words.BLOWS:
        fighting.attack(draft, figure, order)
    elif order.do in _PLAIN:
        draft.log(figure, f"{figure.name} {_PLAIN[order.do](draft, figure, order)}")
    elif order.do == words.WAIT:
        waiting.begin(draft, figure, order)
    elif order.do == words.ALL_OUT_DEFENSE:
        draft.mark(figure.id, Mark(words.GUARD, word=order.variant, turn=state.start_of_next_turn(figure)))
        draft.log(figure, f"{figure.name} defends all out: {order.variant}")
    elif order.do == words.EVALUATE and target:
        _evaluate(draft, figure, target)
    elif order.do == words.CONCENTRATE:
        draft.log(figure, f"{figure.name} {'finishes' if last else 'is'} concentrating", order.label)
        if last and order.variant:
            _affect(draft, target or figure, order)
        if last and order.fp:
            wounds.tire(draft, rules_of(draft.encounter).blows, figure.id, order.fp, order.label)
    else:
        return False
    return True


def take_word(draft: Draft, figure: Figure, order: Order) -> None:
    if order.do == words.TRIGGER:
        waiting.set_off(draft, figure, order)
    elif order.do == words.STUN:
        wounds.stun(draft, figure.id)
        draft.log(figure, f"{figure.name} is stunned", order.note)
    else:
        _affect(draft, figure, order)


def _evaluate(draft: Draft, figure: Figure, target: Figure) -> None:
    mark, most = figure.mark(words.EVALUATE), rules_of(draft.encounter).manoeuvres.most_evaluate
    bonus = min(1 + (mark.value if mark and mark.other == target.id else 0), most)
    draft.mark(figure.id, Mark(words.EVALUATE, value=bonus, other=target.id))
    draft.log(figure, f"{figure.name} evaluates {target.name}: +{bonus}")


def _affect(draft: Draft, figure: Figure, order: Order) -> None:
    # A turn ends with its reactive phase, which is as the next one begins.
    name, turn = order.label or "effect", state.start_of_next_turn(figure) + (order.variant == "next_turn")
    state.affect(draft, figure.id, f"named:{name}", turn, word=name)
    draft.log(figure, f"{name.capitalize()} lasts on {figure.name} until the end of {words.LASTS[order.variant]}")
