"""The faults in a rule file's actions that only show beside the rest of the file."""

from collections.abc import Iterable

from hexboard.basics.errors import BadInput, one_of, within
from hexboard.basics.schema import read_record
from hexboard.basics.section import mapping
from hexboard.model import RuleFile
from hexboard.model.orders import MOVE
from hexboard.systems.declared import Declaration
from hexboard.systems.kit.action_rules import DISC, ActionRule, action_name, rows_in
from hexboard.systems.kit.names import ATTACK, ENGAGE, OTHER
from hexboard.systems.kit.traits import TraitRule
from hexboard.systems.rulefiles.tables import table_of

# Orders that are no action of the figure's, or whose cost is the order's own
_UNLIKE_ANY = (ENGAGE, OTHER, "abort", "amend", "cancel", "end_turn", "surprise", "stun", "recover", "knock_out")


def check_actions(file: RuleFile, declared: Declaration) -> None:
    """`declared` is the system's own, before the file's actions are given their keys."""
    rows = rows_in(file)
    bases = [name for name in declared.actions if name not in _UNLIKE_ANY]
    with within("actions"):
        for name, rule in rows.rules.items():
            with within(name):
                _check_row(name, rule, bases)
                if rule.like == MOVE and MOVE not in rows.rules and name in rows.own_costs:
                    raise BadInput("under these rules a move is priced by its steps, in [moves]", "ap")
    with within("traits"):
        for name, written in mapping(table_of(file)["traits"]).items():
            with within(name):
                trait = read_record(written, TraitRule)
                for key, names in (("cost", trait.cost), ("grants", trait.grants), ("forbid", trait.forbid)):
                    with within(key):
                        for each in names:
                            one_of("action", action_name(each), map(action_name, declared.actions))


def _check_row(name: str, rule: ActionRule, bases: Iterable[str]) -> None:
    if rule.like:
        with within("like"):
            if name in (ATTACK, MOVE):
                raise BadInput(f"other actions are built on {name}, so it cannot be like another")
            one_of("action", rule.like, [each for each in bases if each != name])
    if len(rule.contest) > 2:
        raise BadInput("give the user's roll and the target's, or one for both", "contest")
    if rule.contest and rule.resist:
        raise BadInput("a contest already has the target's roll: leave out one of the two", "resist")
    if rule.shape != DISC and not rule.area:
        raise BadInput(f"a {rule.shape} needs 'area': the yards from its middle to either end", "shape")
