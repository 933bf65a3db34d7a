"""An encounter's rules while the GM is changing them, one typed value at a time."""

import json
import tomllib
from contextlib import suppress
from functools import cached_property, reduce

from msgspec.structs import replace

from hexboard.basics.codec import pack
from hexboard.basics.errors import BadInput
from hexboard.model import Encounter
from hexboard.systems.registry import SYSTEMS
from hexboard.systems.rulefiles import house_rules
from hexboard.systems.rulefiles.notes import notes_on
from hexboard.systems.rulefiles.reader import check_new_name, spelling
from hexboard.systems.rulefiles.tables import ABOUT, Place, RuleTable, merged, nested, same, values_of

_PROBE = "something new"
_SIMPLE_ACTION: RuleTable = {"ap": 1, "label": ""}  # for a table that has no entry to copy


class RuleDraft:
    """It holds whatever was typed, sound or not; `fault` says what is wrong."""

    def __init__(self, encounter: Encounter) -> None:
        self.rules, self.parent = encounter.rules, house_rules.parent_of(encounter.rules)
        table = house_rules.in_full(self.rules)
        self._frame: RuleTable = {key: value if key in ABOUT else {} for key, value in table.items()}
        self._standard = house_rules.in_full(self.parent)
        self._system = SYSTEMS[self.rules.system]
        self.inherited = values_of(self._standard)
        self.values = values_of(table)
        # The options that were ticked for this encounter are among the rules that it is played by.
        for option in self._system.rulebook.options:
            chosen, place = encounter.settings.options.get(option.key), ("options", option.key)
            if place in self.values and chosen in (option.choices or (True, False)):
                self.values[place] = chosen
        self._kinds = {place: type(value) for place, value in self.values.items()}

    @property
    def table(self) -> RuleTable:
        return reduce(merged, (nested(place, value) for place, value in self.values.items()), self._frame)

    def fault(self) -> BadInput | None:
        try:
            house_rules.check(self.rules.system, self.table)
        except BadInput as error:
            return error
        return None

    def is_changed(self, place: Place) -> bool:
        return not same(self.inherited.get(place), self.values[place])

    def note(self, place: Place) -> str:
        """An entry's comment goes with the first of its values."""
        notes, entry = notes_on(self.rules.system), place[:-1]
        first = next((each for each in self.values if each[:-1] == entry), None)
        return notes.get(place) or (notes.get(entry, "") if entry[1:] and place == first else "")

    def choices(self, place: Place) -> tuple[str, ...]:
        return next((each.choices for each in self._system.rulebook.options if place == ("options", each.key)), ())

    def type_in(self, place: Place, text: str) -> None:
        self.values[place] = _read(text.strip(), self._kinds[place])

    def revert(self, place: Place) -> None:
        """Back to the parent's value. An entry that the parent lacks goes altogether."""
        if place in self.inherited:
            self.values[place] = self.inherited[place]
        elif any(each[:-1] == place[:-1] for each in self.inherited):
            del self.values[place]
        else:
            self.values = {each: value for each, value in self.values.items() if each[: len(place) - 1] != place[:-1]}

    def revert_all(self) -> None:
        self.values = dict(self.inherited)
        self._kinds |= {place: type(value) for place, value in self.values.items()}

    @cached_property
    def additions(self) -> dict[str, str]:
        """The tables that take a new "action" or "terrain", found by trying one in each."""
        found = {}
        for group in self._standard.keys() - ABOUT:
            table = merged(self._standard, {group: {_PROBE: self._blank(group)}})
            with suppress(BadInput):
                house_rules.check(self.rules.system, table)
                declared = self._system.rulebook.declare(replace(self.rules, table=pack(table)))
                for what, names in (("action", declared.actions), ("terrain", declared.terrain)):
                    if _PROBE in names:
                        found[what] = group
        return dict(sorted(found.items()))

    def add(self, what: str, name: str) -> Place:
        """A new action or terrain, priced as the first of its kind. Gives the place of its first value."""
        group, entry = self.additions[what], self._blank(self.additions[what])
        known = self.table[group]
        assert isinstance(known, dict)
        if (key := spelling(name, known)) in known:
            raise BadInput(f"there is already {key} among the {group}")
        check_new_name(key, known, labelled="label" in entry)
        entry |= {"label": name} if "label" in entry else {}
        house_rules.check(self.rules.system, merged(self._standard, {group: {key: entry}}))
        added = values_of({group: {key: entry}})
        self.values = values_of(merged(self.table, {group: {key: entry}}))
        self._kinds |= {place: type(value) for place, value in added.items()}
        return next(iter(added))

    def _blank(self, group: str) -> RuleTable:
        """The keys that all of a table's entries have, with the first one's values."""
        entries: dict[str, RuleTable] = {}
        for place, value in self.inherited.items():
            if place[0] == group and len(place) == 3:
                entries.setdefault(place[1], {})[place[2]] = value
        first, *others = entries.values() or [_SIMPLE_ACTION]
        return {key: value for key, value in first.items() if all(key in other for other in others)}


def as_typed(value: object) -> str:
    """A value as it stands in its box: text without quotes, and a list without brackets."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    return ", ".join(map(_inline, value)) if isinstance(value, list) else str(value)


def _inline(value: object) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{_inline(key)} = {_inline(each)}" for key, each in value.items()) + " }"
    return f"[{as_typed(value)}]" if isinstance(value, list) else json.dumps(value, ensure_ascii=False)


def _read(text: str, kind: type) -> object:
    """What cannot be read stays text, for the rule system to read as a fraction or to refuse in its own words."""
    if kind is str:
        return text
    text = text.replace("−", "-")
    try:
        return tomllib.loads(f"value = [{text}]" if kind is list else f"value = {text}")["value"]
    except (ValueError, RecursionError):
        return [part.strip().strip('"') for part in text.split(",")] if kind is list else text
