"""Keeping every figure in step with its rule file's formulas, and refusing one that they cannot be worked out for."""

from collections.abc import Iterator

from msgspec.structs import replace

from hexboard.basics.caches import by_identity
from hexboard.model import Draft, Encounter, Figure, RuleFile
from hexboard.model.figure_events import Changed
from hexboard.systems.kit.derived_scores import derive, read_derived
from hexboard.systems.kit.figure_scores import Amount, Score
from hexboard.systems.registry import SYSTEMS, system_of
from hexboard.systems.rulefiles.tables import table_of


def derive_scores(draft: Draft, before: Encounter) -> None:
    """For each figure whose sheet or rules have changed. Raises BadInput."""
    encounter = draft.encounter
    for figure in _changed(encounter, before):
        if (worked_out := with_derived_scores(encounter, figure)) is not figure:
            draft.emit(Changed(figure.id, sheet=worked_out.sheet))


def with_derived_scores(encounter: Encounter, figure: Figure) -> Figure:
    rules = _derived(encounter.rules)
    derived = derive(encounter, figure, rules, system_of(encounter).rulebook.scores) if rules else {}
    return figure if derived == figure.sheet.derived else replace(figure, sheet=replace(figure.sheet, derived=derived))


def check_figures(encounter: Encounter, before: Encounter) -> None:
    """Raises BadInput, naming the figure and the rule."""
    for rule in _varying(encounter.rules):
        for figure in _changed(encounter, before):
            rule(encounter, figure)


def _changed(encounter: Encounter, before: Encounter) -> Iterator[Figure]:
    old = before.figures if before.rules is encounter.rules else {}
    return (figure for key, figure in encounter.figures.items() if old.get(key) is not figure)


@by_identity(16)
def _derived(rules: RuleFile) -> dict[str, Amount]:
    rulebook = SYSTEMS[rules.system].rulebook
    return read_derived(table_of(rules), rulebook.scores, rulebook.figure_fields)


@by_identity(16)
def _varying(rules: RuleFile) -> list[Score]:
    scores = SYSTEMS[rules.system].rulebook.scores
    return [scores.rules[place] for place in scores.formulas_in(table_of(rules))]
