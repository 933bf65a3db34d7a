"""The GM's word `effect`: one is put on a figure or an area, or taken off."""

from collections.abc import Sequence
from typing import Annotated

from msgspec.structs import replace

from hexboard.basics import section
from hexboard.basics.errors import BadInput, one_of, within
from hexboard.geometry import Hex
from hexboard.model import Encounter, Order, Params
from hexboard.systems.actions import LABEL, TARGET, Action, Param
from hexboard.systems.effects.consequences import Consequences
from hexboard.systems.effects.library import effect_named, effects_of
from hexboard.systems.effects.marks import effects_on
from hexboard.systems.effects.rule import EffectRule, read_effect, read_name, read_time
from hexboard.systems.effects.terms import check_effect

EFFECT = "effect"


class EffectWord(Params, frozen=True, tag="effects.word"):
    effect: Annotated[str, Param("Effect", read_name)] = ""
    rule: Annotated[EffectRule | None, Param("Rule", read_effect)] = None  # for one that is made on the spot
    lasts: Annotated[str, Param("Lasts", read_time)] = ""  # in place of the rule's
    area: Annotated[tuple[Hex, ...], Param("Area", hexes=True)] = ()  # in place of the figure
    secret: Annotated[bool, Param("Secret", section.flag)] = False
    remove: Annotated[bool, Param("Take off", section.flag)] = False
    begun: Annotated[bool, Param("Already begun", section.flag)] = False  # it does nothing at once, and is not resisted


# The order's `target` is the effect's source: it pushes away from that figure, which must also keep it up.
EFFECT_ACTION = Action(TARGET | LABEL | {"note", "rolls", "when"}, EffectWord)


def is_word(order: Order) -> bool:
    """GURPS turns has an older order of this name, which names no effect."""
    word = order.params
    return order.do == EFFECT and isinstance(word, EffectWord) and bool(word.effect or word.rule or word.remove)


def to_put_on(system: Consequences, encounter: Encounter, word: EffectWord) -> tuple[str, EffectRule]:
    """Raises BadInput."""
    name, rule = (word.effect or EFFECT, word.rule) if word.rule else effect_named(encounter.rules, word.effect)
    rule = replace(rule, secret=rule.secret or word.secret, when="")
    if word.lasts:
        rule = replace(rule, lasts=word.lasts, until=rule.until if word.begun else None)
    with within(name):
        actions = system.declare(encounter.rules).actions
        check_effect(system, rule, actions, effects_of(encounter.rules))
    if any(at not in encounter.board for at in word.area):
        raise BadInput("that area is off the map")
    return name, rule


def to_take_off(encounter: Encounter, order: Order) -> Sequence[str]:
    """With no name it is all of them. Raises BadInput."""
    figure, written = encounter.figures[order.figure], order.of(EffectWord).effect
    marks = {mark.name: mark for mark in effects_on(figure)}
    if not marks:
        raise BadInput(f"{figure.name} has no effect to take off")
    if not written:
        return [name for name, mark in marks.items() if not mark.rule.when]
    name = one_of(f"effect on {figure.name}", written, marks)
    if when := marks[name].rule.when:
        raise BadInput(f"{name} holds for as long as {when}")
    return [name]
