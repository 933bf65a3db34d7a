"""The versions of one position that a batch fights out: as it is, under other rules, or with a number changed."""

from collections.abc import Callable, Mapping

from msgspec import Struct
from msgspec.structs import replace

from hexboard.basics.errors import BadInput, one_of
from hexboard.basics.section import member
from hexboard.bots.camps import camps
from hexboard.engine.rule_changes import set_rules
from hexboard.model import DiceMode, Draft, Encounter, RuleFile
from hexboard.model.events import Event, SettingsSet, SideSet
from hexboard.model.figure_events import Changed
from hexboard.model.figures import Tactic


class Version(Struct, frozen=True):
    label: str
    start: Encounter
    events: tuple[Event, ...] = ()  # those that led from the position on the board to `start`

    def changed(self, label: str, change: Callable[[Draft], object]) -> "Version":
        draft = Draft(self.start)
        change(draft)
        return Version(label, draft.encounter, (*self.events, *draft.events))

    def under(self, rules: RuleFile) -> "Version":
        return self.changed(rules.name, lambda draft: set_rules(draft, rules))


def as_it_stands(encounter: Encounter, tactics: Mapping[str, str] | None = None) -> Version:
    """The position as a version, with every die rolled by the program. `tactics` go by the name of a side or figure."""
    standing = camps(encounter)
    if len(standing) < 2:
        found = f"only {standing[0]} is standing" if standing else "nobody is standing"
        raise BadInput(f"a play test needs two sides, but {found}")

    def prepare(draft: Draft) -> None:
        draft.emit(SettingsSet(replace(encounter.settings, dice=DiceMode.AUTO)))
        draft.emit(*(SideSet(replace(side, dice=None)) for side in encounter.sides.values() if side.dice))
        for name, tactic in (tactics or {}).items():
            _assign(draft, name, member("tactic", Tactic)(tactic))

    label = encounter.rules.name + (" as edited" if encounter.rules.unedited else "")
    return Version(label, encounter).changed(label, prepare)


def _assign(draft: Draft, who: str, tactic: Tactic) -> None:
    """Give a tactic to a side or figure. A figure with one of its own keeps it when its side is given another."""
    sides, figures = draft.encounter.sides, {figure.name: figure.id for figure in draft.encounter.figures.values()}
    name = one_of("side or figure", who, [*sides, *figures])
    draft.emit(SideSet(replace(sides[name], tactic=tactic)) if name in sides else Changed(figures[name], tactic=tactic))
