"""A scenario's `[[figures]]`. The figure editor's boxes are read the same way."""

from collections.abc import Iterable
from fractions import Fraction

from hexboard.basics import limits, section
from hexboard.basics.errors import BadInput, one_of, within
from hexboard.basics.section import Section
from hexboard.files.scenario_map import facing_on, place_on
from hexboard.model import Board, Defence, Encounter, Figure, Pose, Posture, Sheet, Weapon
from hexboard.systems import SYSTEMS, Field

_KEYS = ("name", "side", "at", "facing", "weapons", "in_hand", "posture", "injury", "fatigue", "hidden", "defence")
_POINTS_LOST = section.between(0, 10**6)


def read_figures(value: object, board: Board) -> list[Figure]:
    with within("figures"):
        tables = section.items(value)
    limits.at_most(len(tables), limits.FIGURES, "figures")
    figures: dict[str, Figure] = {}
    sides: dict[str, str] = {}
    for number, keys in enumerate(tables, 1):
        name = keys.get("name") if isinstance(keys, dict) else None
        with within(f"figure {name!r}" if isinstance(name, str) and name.strip() else f"figure {number}"):
            figure = read_figure(keys, board, sides)
            if figures.setdefault(figure.name.casefold(), figure) is not figure:
                raise BadInput("two figures have this name")
    return list(figures.values())


def read_figure(keys: object, board: Board, sides: dict[str, str]) -> Figure:
    """`sides` gathers each side's first spelling by its lower case, so that "orcs" joins "Orcs"."""
    # Every system's keys are allowed, so that one scenario runs under any of them.
    fields = [field for system in SYSTEMS.values() for field in system.figure_fields]
    given = Section(keys, (*_KEYS, *(field.key for field in fields)))
    name, side = given.need("name", _name), given.get("side", section.text, "").strip()
    weapons = given.get("weapons", section.list_of(_weapon, "weapon"), ())
    if len({weapon.name.casefold() for weapon in weapons}) < len(weapons):
        raise BadInput("two have the same name", "weapons")
    return Figure(
        0,
        name,
        Pose(given.need("at", place_on(board)), given.get("facing", facing_on(board), board.layout.default_facing)),
        sides.setdefault(side.casefold(), side),
        Sheet(*_read_fields(given, fields), weapons),
        given.get("posture", section.member("posture", Posture), Posture.STANDING),
        given.get("injury", _POINTS_LOST, 0),
        given.get("fatigue", _POINTS_LOST, 0),
        given.get("in_hand", section.word("weapon", [weapon.name for weapon in weapons])),
        given.get("hidden", section.flag, False),
        defence=given.get("defence", section.member("defence", Defence)),
    )


def figure_named(encounter: Encounter, name: object) -> Figure:
    by_name = {figure.name: figure for figure in encounter.figures.values()}
    return by_name[one_of("figure", section.text(name), by_name)]


def _weapon(keys: object) -> Weapon:
    fields = [field for system in SYSTEMS.values() for field in system.weapon_fields]
    given = Section(keys, ("name", *(field.key for field in fields)))
    return Weapon(given.get("name", _name, "Weapon"), *_read_fields(given, fields))


def _read_fields(given: Section, fields: Iterable[Field]) -> tuple[dict[str, Fraction], dict[str, str]]:
    values = {field.key: given.need(field.key, field.read) for field in fields if field.key in given}
    scores = {key: Fraction(value) for key, value in values.items() if not isinstance(value, str)}
    return scores, {key: value for key, value in values.items() if isinstance(value, str)}


def _name(value: object) -> str:
    name = section.text(value).strip()
    if not name:
        raise BadInput("must not be empty")
    return name
