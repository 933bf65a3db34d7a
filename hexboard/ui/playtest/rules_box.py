"""Choosing the rules that a play test is fought under."""

from contextlib import suppress
from pathlib import Path

from PySide6.QtWidgets import QComboBox

from hexboard.basics.errors import BadInput
from hexboard.model import RuleFile
from hexboard.playtest.versions import Version
from hexboard.systems import SYSTEMS, load_rules
from hexboard.systems.rulefiles.house_rules import parent_of
from hexboard.systems.rulefiles.tables import named_rule_files
from hexboard.ui.desk import Desk
from hexboard.ui.workflows.file_choosers import file_to_open, kinds

OWN = ""  # the encounter's


def rules_on_offer() -> dict[str, RuleFile | None]:
    """The rule files by name. One with a fault is listed too, so that Run can say what is wrong with it."""
    found: dict[str, RuleFile | None] = dict.fromkeys([*SYSTEMS, *(path.stem for path in named_rule_files().values())])
    for name in found:
        with suppress(BadInput):
            found[name] = load_rules(name)
    return found


def likely_pair(rules: RuleFile, on_offer: dict[str, RuleFile | None]) -> tuple[str, str]:
    """The original and the house rule, whichever of them the encounter is played under."""
    if rules.unedited or rules.parent:
        return (rules.source if rules.unedited else "") or parent_of(rules).source, OWN
    heirs = (name for name, each in on_offer.items() if each and each.parent and each.system == rules.system)
    return OWN, next(heirs, OWN)


class RulesBox(QComboBox):
    def __init__(self, desk: Desk, own: str = "This encounter's") -> None:
        super().__init__()
        self._desk, self._own = desk, own
        self.picked = False  # by the GM, so that no suggestion replaces it
        self.activated.connect(self._pick)

    def offer(self, on_offer: dict[str, RuleFile | None]) -> None:
        chosen = self.currentData() or OWN
        self.clear()
        self.addItem(self._own, OWN)
        for name, rules in on_offer.items():
            self.addItem(
                SYSTEMS[rules.system].rulebook.declare(rules).title[:60] if rules else f"{name} (has a fault)", name
            )
        self.addItem("A rule file…")
        self.choose(chosen)

    def choose(self, source: str) -> None:
        if self.findData(source) < 0:
            self.insertItem(self.count() - 1, Path(source).stem, source)
        self.setCurrentIndex(self.findData(source))

    def version(self, own: Version) -> Version:
        """The position under the chosen rules. Their file is read afresh, since the GM may have just changed it."""
        return own.under(load_rules(self.currentData())) if self.currentData() else own

    def _pick(self, index: int) -> None:
        self.picked = True
        if self.itemData(index) is None:
            path = file_to_open(self._desk, "Rules", kinds("Rule files", [".toml"]), "rules")
            self.choose(str(path) if path else OWN)
