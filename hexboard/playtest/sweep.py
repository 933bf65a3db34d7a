"""One number of the rules or of a figure, taken over a range."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial

from msgspec.structs import replace

from hexboard import engine
from hexboard.basics import limits
from hexboard.basics.codec import pack
from hexboard.basics.errors import BadInput, one_of, shown, within
from hexboard.basics.exact import exact, typed
from hexboard.basics.section import positive
from hexboard.engine.rule_changes import set_rules
from hexboard.model import Draft, Encounter, FigureId
from hexboard.model.figure_events import Changed
from hexboard.playtest.versions import Version
from hexboard.systems import Field, system_of
from hexboard.systems.rulefiles.reader import check_table
from hexboard.systems.rulefiles.tables import Place, merged, nested, table_of, values_of

_MOST_VALUES = 50

Setter = Callable[[Fraction, Draft], None]


def read_values(written: str) -> list[Fraction]:
    """Read "0:4", "8:16:2" or "1,2,5"."""
    parts = written.split(":")
    if len(parts) == 1:
        values = sorted({exact(each) for each in written.split(",")})
    elif len(parts) <= 3:
        first, last = sorted(map(exact, parts[:2]))
        with within("the step"):
            step = positive(parts[2]) if parts[2:] else Fraction(1)
        count = (last - first) // step + 1
        limits.at_most(count, _MOST_VALUES, "values")
        values = [first + step * index for index in range(count)]
    else:
        values = []
    if len(values) < 2:
        raise BadInput(f"{shown(written)} is not a range such as 0:4, 8:16:2 or 1,2,5")
    limits.at_most(len(values), _MOST_VALUES, "values")
    return values


def numbers_of(encounter: Encounter) -> dict[str, Setter]:
    """All that can be swept, by names such as `defence.saw_it_begin` and `Thrax.skill`."""
    return dict(_numbers(encounter))


def sweep(version: Version, number: str, values: list[Fraction]) -> list[Version]:
    numbers = numbers_of(version.start)
    name = one_of("number", number, numbers)
    with within(name):
        return [version.changed(typed(value), partial(numbers[name], value)) for value in values]


def _numbers(encounter: Encounter) -> Iterator[tuple[str, Setter]]:
    for place, value in values_of(table_of(encounter.rules)).items():
        if _takes(exact, value):
            yield ".".join(place), partial(_set_rule, place)
    system = system_of(encounter)
    of_figures, of_weapons = (
        list(filter(_is_score, each)) for each in (system.rulebook.figure_fields, system.rulebook.weapon_fields)
    )
    for figure in encounter.figures.values():
        for field in of_weapons if figure.sheet.weapons else ():
            yield f"{figure.name}.{field.key}", partial(_set_weapon_score, figure.id, field)
        for field in of_figures:
            yield f"{figure.name}.{field.key}", partial(_set_score, figure.id, field)


def _takes(read: Callable[[object], object], value: object) -> bool:
    try:
        return isinstance(read(value), int | Fraction)
    except BadInput:
        return False


def _is_score(field: Field) -> bool:
    return field.key != "hexes" and _takes(field.read, 1)  # a body that grows must be found room for


def _set_rule(place: Place, value: Fraction, draft: Draft) -> None:
    rules = draft.encounter.rules
    table = merged(table_of(rules), nested(place, int(value) if value.denominator == 1 else str(value)))
    check_table(table, system_of(draft.encounter))
    set_rules(draft, replace(rules, table=pack(table), unedited=rules.unedited or rules))


def _set_score(figure: FigureId, field: Field, value: Fraction, draft: Draft) -> None:
    sheet = draft[figure].sheet
    scores = {**sheet.scores, field.key: exact(field.read(value))}
    engine.edit(draft, [Changed(figure, sheet=replace(sheet, scores=scores))])


def _set_weapon_score(figure: FigureId, field: Field, value: Fraction, draft: Draft) -> None:
    """Set one score of the weapon in hand."""
    sheet, score = draft[figure].sheet, {field.key: exact(field.read(value))}
    held = next((each for each in sheet.weapons if each.name == draft[figure].in_hand), sheet.weapons[0])
    weapons = tuple(replace(each, scores=each.scores | score) if each is held else each for each in sheet.weapons)
    engine.edit(draft, [Changed(figure, sheet=replace(sheet, weapons=weapons))])
