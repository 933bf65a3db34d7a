"""A declared parameter and a declared table reach the window with no code of its own."""

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox

from tests.support import figure, log_text, table
from tests.window.test_figure_editor import box

BLADE = {"name": "Blade", "skill": 30, "damage": "1d+5 cut"}


@pytest.mark.parametrize("rules", ["gurps-ap", "gurps-turns"])
def test_armour_is_typed_in_the_editor_and_a_blow_is_aimed_at_it(sit_down, rules):
    foe = figure("B", (6, 5), facing="S", defence="none", hp=90)
    gm = sit_down(table(figure(weapons=[BLADE], base_move=6), foe, rules=rules, dice="auto"))
    gm.document.select([gm.figure("B").id])
    gm.keys("F2")
    QTest.keyClicks(box(gm, "Armour by location"), "neck 3; arms 4/2*")
    gm.fill({})
    assert gm.figure("B").sheet.tables == {"armour": {"neck": "3", "arms": "4/2*"}}
    gm.document.select([gm.figure("A").id])
    gm.keys("Shift+A")
    gm.dialog.findChild(QComboBox).setCurrentText("Neck")
    gm.fill({})
    gm.keys("Return")
    while not gm.figure("B").injury and gm.encounter.now < 2:
        gm.keys("Space")
    assert "neck −5" in log_text(gm.fight) and "less DR 3, × 2 for cut to the neck" in log_text(gm.fight)
