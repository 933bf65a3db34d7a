"""Effects that a system's own rules inflict until the end of the victim's next turn."""

from collections.abc import Mapping

from hexboard.model import Draft, FigureId
from hexboard.systems.effects import Affected, EffectRule, Until
from hexboard.systems.turns import state


def inflict(
    draft: Draft, victim: FigureId, name: str, adds: Mapping[str, int], *, label: str = "", reason: str = ""
) -> None:
    """`adds` is by the system's own scores. The caller writes the log."""
    rule = EffectRule(until=Until.NEXT_TURN_ENDS, add={score: str(value) for score, value in adds.items()})
    turn = state.end_of_next_turn(draft[victim])
    draft.mark(victim, Affected(name, {**adds}, reason=reason, rule=rule, label=label, start=draft.now, turn=turn))
