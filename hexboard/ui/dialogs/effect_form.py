"""The form for an effect that the GM makes on the spot."""

import re
from collections.abc import Callable

from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QLineEdit, QWidget

from hexboard.basics.errors import BadInput, shown, within
from hexboard.model import Posture
from hexboard.systems import Declaration
from hexboard.systems.effects import EffectRule, Until
from hexboard.systems.effects.rule import read_effect, read_name
from hexboard.ui.widgets.controls import STRETCH, label, row, tip
from hexboard.ui.widgets.form import Form

_CHANGE = re.compile(
    r"(?P<name>[^-+−–]+?)\s*(?P<size>[-+−–]\s*[\d./]+)|(?P<first>[-+−–]\s*[\d./]+)\s+(?:to )?(?P<last>.+)"
)
_BOX = 150  # pixels


class EffectForm(Form):
    """Each box is one key of a rule file's effect, and is read as that is."""

    def __init__(self, parent: QWidget, declared: Declaration, scores: list[str], *, has_selection: bool) -> None:
        super().__init__(parent, "Make an effect")
        self._keys: dict[str, Callable[[], object]] = {}
        second = "second" if declared.timing.exact else "round"
        self._name = self.text("Name", "", "such as Dazzled")
        places = {"The selected figures": False} if has_selection else {}
        self.on_an_area = self.choice("On", places | {"An area that I draw": True})
        lasting, acting = QFormLayout(), QFormLayout()
        self.body.addLayout(row(lasting, acting, spacing=18))

        lasting.addRow(label("While it lasts", "heading"))
        self._box(lasting, "add", "Adds", "attack -2, move +1", _changes).setToolTip(tip(", ".join(scores)))
        self._box(lasting, "cost", f"Extra {declared.unit}", "attack +2", _changes)
        self._box(lasting, "forbid", "Forbids", "attack, defence", _names)
        self._ticks(lasting, stun="Stuns", root="Roots", hide="Hides")
        lasting.addRow(label("It ends", "heading"))
        self._box(lasting, "lasts", f"After ({declared.time_unit})", "when taken off")
        self._menu(lasting, "until", "When its", {each.replace("_", " "): each for each in Until})
        self._box(lasting, "until_roll", "On making", f"a roll each {second}")
        self._ticks(lasting, secret="Secret from the players")

        acting.addRow(label("At once", "heading"))
        self._box(acting, "hurt", "Hurts", "3, or 1d burn")
        self._box(acting, "heal", "Heals", "3, or 1d")
        self._box(acting, "tire", "Tires", "")
        self._box(acting, "drain", f"Drains {declared.unit}", "")
        self._box(acting, "push", "Pushes", "hexes")
        self._menu(acting, "posture", "Leaves it", {each.value: each for each in Posture})
        self._ticks(acting, disarm="Disarms", each_second=f"Each {second} instead")
        self._box(acting, "resist", "Resisted by", "a roll")

    def effect(self) -> tuple[str, EffectRule]:
        """Raises BadInput."""
        keys = {}
        for key, read in self._keys.items():
            with within(key):
                keys[key] = read()
        with within("Name"):
            name = read_name(self._name() or "effect")
        return name, read_effect({key: value for key, value in keys.items() if value})

    def _box(self, rows: QFormLayout, key: str, name: str, hint: str, read: Callable[[str], object] = str) -> QLineEdit:
        box = QLineEdit(placeholderText=hint)
        box.setAccessibleName(name)
        box.setMinimumWidth(_BOX)
        rows.addRow(name, box)
        self._keys[key] = lambda: read(box.text().strip())
        return box

    def _menu(self, rows: QFormLayout, key: str, name: str, options: dict[str, str]) -> None:
        box = QComboBox()
        box.setAccessibleName(name)
        box.addItems(["–", *options])
        rows.addRow(name, box)
        self._keys[key] = lambda: options.get(box.currentText())

    def _ticks(self, rows: QFormLayout, **names: str) -> None:
        boxes = {key: QCheckBox(name) for key, name in names.items()}
        for box in boxes.values():
            box.setAccessibleName(box.text())
        rows.addRow(row(*boxes.values(), STRETCH, spacing=10))
        self._keys |= {key: box.isChecked for key, box in boxes.items()}


def _names(text: str) -> list[str]:
    return ["_".join(each.lower().split()) for each in re.split("[,;]", text) if each.strip()]


def _changes(text: str) -> dict[str, str]:
    """Read "attack -2, +1 to dodge"."""
    changes = {}
    for entry in filter(None, map(str.strip, re.split("[,;]", text))):
        if not (parts := _CHANGE.fullmatch(entry)):
            raise BadInput(f'{shown(entry)} is not a name and a change, such as "attack -2"')
        changes["_".join((parts["name"] or parts["last"]).lower().split())] = parts["size"] or parts["first"]
    return changes
