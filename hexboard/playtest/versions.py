"""The versions of one position that a batch fights out: as it is, under other rules, or with a number changed."""

from collections.abc import Callable, Mapping

from msgspec import Struct
from msgspec.structs import replace

from hexboard.basics.codec import pack
from hexboard.basics.errors import BadInput, one_of
from hexboard.bots.camps import camp_of, camps
from hexboard.engine.rule_changes import set_rules
from hexboard.model import DiceMode, Draft, Encounter, RuleFile
from hexboard.model.events import Event, SettingsSet, SideSet
from hexboard.model.figure_events import Changed
from hexboard.model.tactics import AnyTactic
from hexboard.systems import system_of
from hexboard.systems.rulefiles.reader import check_table
from hexboard.systems.rulefiles.tables import RuleTable


class Version(Struct, frozen=True):
    label: str
    start: Encounter
    written_for: str  # the rule system of the position on the board
    events: tuple[Event, ...] = ()  # those that led from the position on the board to `start`
    value: str = ""  # in a sweep

    def changed(self, label: str, change: Callable[[Draft], object]) -> "Version":
        draft = Draft(self.start)
        change(draft)
        return replace(self, label=label, start=draft.encounter, events=(*self.events, *draft.events))

    def under(self, rules: RuleFile) -> "Version":
        return self.changed(rules.name, lambda draft: set_rules(draft, rules))

    def played_by(self, label: str, tactics: Mapping[str, AnyTactic]) -> "Version":
        """With a tactic for every figure of each side that is named, whatever it had of its own."""
        playing = (each for each in self.start.figures.values() if camp_of(each) in tactics)
        events = [Changed(each.id, tactic=tactics[camp_of(each)]) for each in playing]
        return self.changed(label, lambda draft: draft.emit(*events))


def as_it_stands(encounter: Encounter, tactics: Mapping[str, AnyTactic] | None = None) -> Version:
    """The position as a version, with every die rolled by the program. `tactics` go by the name of a side or figure."""
    standing = camps(encounter)
    if len(standing) < 2:
        found = f"only {standing[0]} is standing" if standing else "nobody is standing"
        raise BadInput(f"a play test needs two sides, but {found}")

    def prepare(draft: Draft) -> None:
        draft.emit(SettingsSet(replace(encounter.settings, dice=DiceMode.AUTO)))
        draft.emit(*(SideSet(replace(side, dice=None)) for side in encounter.sides.values() if side.dice))
        for name, tactic in (tactics or {}).items():
            _assign(draft, name, tactic)

    label = encounter.rules.name + (" as edited" if encounter.rules.unedited else "")
    return Version(label, encounter, encounter.rules.system).changed(label, prepare)


def set_table(draft: Draft, table: RuleTable) -> None:
    """Put the fight under an edited copy of its rules. Raises BadInput unless they are sound."""
    rules = draft.encounter.rules
    check_table(table, system_of(draft.encounter))
    set_rules(draft, replace(rules, table=pack(table), unedited=rules.unedited or rules))


def _assign(draft: Draft, who: str, tactic: AnyTactic) -> None:
    """Give a tactic to a side or figure. A figure with one of its own keeps it when its side is given another."""
    sides, figures = draft.encounter.sides, {figure.name: figure.id for figure in draft.encounter.figures.values()}
    name = one_of("side or figure", who, [*sides, *figures])
    draft.emit(SideSet(replace(sides[name], tactic=tactic)) if name in sides else Changed(figures[name], tactic=tactic))
