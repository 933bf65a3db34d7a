"""Putting effects on in the window, seeing them, and taking them off."""

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QCheckBox

from hexboard.render.board.tokens import look_of
from hexboard.render.timeline.lane_rows import figure_row
from tests.support import SWORD, figure, table


def tick(gm, name):
    box = next(each for each in gm.dialog.findChildren(QCheckBox) if each.text() == name)
    gm.press(box, QPoint(8, box.height() // 2))


def test_an_effect_goes_on_in_two_clicks_shows_everywhere_and_comes_off(sit_down):
    gm = sit_down(table(figure(weapons=[SWORD], side="Us"), figure("B", (6, 3), side="Them"), dice="auto"))
    card = gm.window.figure_panel
    gm.click((6, 6))
    before = gm.inputs
    gm.press(card.effects_button)
    gm.pick("Haste")
    assert gm.inputs - before == 2
    hasted = gm.figure("A")
    assert card.conditions.text() == "haste (10 s)" and hasted.tempo.rate == 40
    assert look_of(gm.encounter, hasted).notes == ("haste",)
    assert [(each.name, each.end) for each in figure_row(gm.encounter, hasted, (0, 9)).effects] == [("haste", 10)]
    gm.press(card.effects_button)
    gm.pick("Take off haste")
    assert gm.figure("A").tempo.rate == 20

    gm.press(card.effects_button)
    gm.pick("Make an effect")
    gm.fill({"Name": "Glue", "Adds": "dodgy -2", "After (s)": 2})
    assert "did you mean 'dodge'" in gm.dialog.error.text()
    tick(gm, "Roots")
    gm.fill({"Adds": "-2 to dodge"})
    gm.drag((6, 6), (6, 8))
    assert not gm.figure("A").plans and card.conditions.text() == "Glue (2 s)"

    gm.menu("Fight", "Put an effect on an area", "Poisoned")
    gm.drag((5, 3), (7, 3))
    assert gm.fight.figures["B"].conditions[-1] == "poisoned"
    gm.menu("Fight", "Put an effect on an area", "End poisoned")
    assert "poisoned" not in gm.fight.figures["B"].conditions
    gm.keys("Ctrl+Z")
    assert "poisoned" in gm.fight.figures["B"].conditions
