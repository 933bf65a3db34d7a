"""Starting a fight: who is in it, who is surprised, and under which rules."""

from collections.abc import Callable
from contextlib import suppress

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from hexboard.basics.errors import BadInput
from hexboard.engine.scenes import Surprise, likely_foes
from hexboard.model import Encounter, Figure, FigureId, RuleFile
from hexboard.sight import side_sees
from hexboard.systems import SYSTEMS, load_rules
from hexboard.systems.rulefiles.tables import named_rule_files
from hexboard.ui.widgets.form import Form

_SURPRISES = {
    "Nobody": Surprise.NOBODY,
    "The party": Surprise.PARTY,
    "The others": Surprise.FOES,
    "Roll for it": Surprise.ROLL,
}
_KEY = Qt.ItemDataRole.UserRole


class FightStart(Form):
    """Those with a clear line to the party are ticked. If it sees none of them, it is an ambush."""

    def __init__(self, parent: QWidget, encounter: Encounter, party: tuple[str, ...], selected: set[FigureId]) -> None:
        super().__init__(parent, "Start a fight")
        standing = [each for each in encounter.figures.values() if not each.down]
        members = [each for each in standing if each.side in party]
        others = [each for each in standing if each.side not in party]
        likely = likely_foes(encounter, party)
        seen = {each.id for each in likely if any(side_sees(encounter, member, each) for member in members)}
        ticked = {each.id for each in likely} | selected.intersection(each.id for each in others)

        def yards(figure: Figure) -> int:
            return min((member.at.distance(figure.at) for member in members), default=0)

        self.figures = QListWidget()
        for figure in sorted(others, key=lambda each: (each.id not in ticked, yards(each))):
            item = QListWidgetItem(f"{figure.name} · {yards(figure)} yd" + ("" if figure.id in seen else " · unseen"))
            item.setData(_KEY, figure.id)
            item.setCheckState(Qt.CheckState.Checked if figure.id in ticked else Qt.CheckState.Unchecked)
            self.figures.addItem(item)
        self.add("With", self.figures)
        self.surprise = self.choice("Surprised", _SURPRISES, Surprise.PARTY if ticked and not seen else None)
        self.rules = rules_choice(self, encounter.rules)

    def others(self) -> list[FigureId]:
        items = (self.figures.item(row) for row in range(self.figures.count()))
        return [item.data(_KEY) for item in items if item.checkState() is Qt.CheckState.Checked]


def rules_choice(form: Form, present: RuleFile) -> Callable[[], RuleFile]:
    """A rule file with a fault is left out."""
    found = {_title(present): present}
    for name in dict.fromkeys((*SYSTEMS, *named_rule_files())):
        with suppress(BadInput):
            rules = load_rules(name)
            found.setdefault(_title(rules), rules)
    return form.choice("Rules", found)


def _title(rules: RuleFile) -> str:
    title = SYSTEMS[rules.system].rulebook.declare(rules).title
    return title if rules.name in SYSTEMS else f"{title} ({rules.name})"
