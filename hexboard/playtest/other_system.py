"""What a figure loses when its position is fought under another rule system."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from hexboard.model import Encounter, Figure
from hexboard.model.events import SystemSwitched
from hexboard.playtest.versions import Version
from hexboard.systems import Field, system_of
from hexboard.systems.kit.fields import COMMON_FIELDS

_MOST_NAMED = 4
_OF_A_WEAPON = ("skill", "bonus", "damage")  # it may well lack any of its other keys


def defaulted(version: Version) -> dict[str, dict[str, str]]:
    """By figure, each number that the new system needs and its sheet does not give, with the default."""
    if not _is_switched(version):
        return {}
    found = {figure.name: dict(_missing(version.start, figure)) for figure in version.start.figures.values()}
    return {name: scores for name, scores in found.items() if scores}


def ignored(version: Version) -> dict[str, list[str]]:
    """By figure, the keys of its sheet that mean nothing in the new system."""
    if not _is_switched(version):
        return {}
    rulebook, found = system_of(version.start).rulebook, {}
    for figure in version.start.figures.values():
        keys = _unread(figure.sheet.values, rulebook.figure_fields)
        keys += [key for weapon in figure.sheet.weapons for key in _unread(weapon.values, rulebook.weapon_fields)]
        if keys:
            found[figure.name] = list(dict.fromkeys(keys))
    return found


def warnings(version: Version) -> Iterator[str]:
    lacking = {name: [f"{key} {value}" for key, value in each.items()] for name, each in defaulted(version).items()}
    for names, scores in _alike(lacking):
        yield f"under {version.label}, defaults stand in for the scores of {names}: {scores}"
    for names, scores in _alike(ignored(version)):
        yield f"{version.label} ignores these scores of {names}: {scores}"


def _is_switched(version: Version) -> bool:
    return any(isinstance(event, SystemSwitched) for event in version.events)


def _missing(encounter: Encounter, figure: Figure) -> Iterator[tuple[str, str]]:
    """A default of nothing, such as no armour, or one that follows from other scores, is not worth a word."""
    rulebook, sheet = system_of(encounter).rulebook, figure.sheet
    for field in rulebook.figure_fields:
        if _is_a_guess(field) and field.key not in sheet.values and field.key not in sheet.derived:
            yield field.key, field.default
    for field in rulebook.weapon_fields:
        if field.key in _OF_A_WEAPON and any(field.key not in each.values for each in sheet.weapons):
            yield field.key, field.default


def _is_a_guess(field: Field) -> bool:
    return field not in COMMON_FIELDS and field.default.isdecimal() and field.default != "0"


def _unread(keys: Iterable[str], fields: Sequence[Field]) -> list[str]:
    return [key for key in keys if all(key != field.key for field in fields)]


def _alike(scores: Mapping[str, Sequence[str]]) -> Iterator[tuple[str, str]]:
    """Figures with the same scores to name go together."""
    groups: dict[str, list[str]] = {}
    for name, each in scores.items():
        groups.setdefault(", ".join(each), []).append(name)
    for listed, names in groups.items():
        more = len(names) - _MOST_NAMED
        yield ", ".join(names[:_MOST_NAMED]) + (f" and {more} more" if more > 0 else ""), listed
