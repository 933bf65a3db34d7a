"""The parts that the rule files of all systems with turns have."""

from collections.abc import Callable
from typing import Annotated, TypeVar

from msgspec import Struct

from hexboard.basics.caching import by_identity
from hexboard.basics.exact import ZERO
from hexboard.basics.schema import NotNegative, read_record
from hexboard.basics.section import between
from hexboard.model import Encounter, RuleFile
from hexboard.systems.rule_tables import table_of
from hexboard.systems.terrain import TerrainRule

END_TURN, ENGAGE, OTHER = "end_turn", "engage", "other"
KNOCK_OUT, RECOVER = "knock_out", "recover"


class Action(Struct, frozen=True):
    ap: NotNegative = ZERO
    label: str = ""
    per_turn: Annotated[int, between(0, 1000)] = 0  # 0 is no limit

    @property
    def is_free(self) -> bool:
        return not self.ap


class TurnRules(Struct, frozen=True):
    system: str
    title: str
    credit: str
    options: Struct  # each system's own record
    terrain: dict[str, TerrainRule]
    actions: dict[str, Action]

    def label(self, kind: str) -> str:
        action = self.actions.get(kind)
        return action.label if action and action.label else kind.replace("_", " ").capitalize()


R = TypeVar("R", bound=TurnRules)


def rules_reader(kind: type[R]) -> Callable[[Encounter | RuleFile], R]:
    @by_identity(16)
    def parsed(rules: RuleFile) -> R:
        return read_record(table_of(rules), kind)

    return lambda source: parsed(source.rules if isinstance(source, Encounter) else source)
