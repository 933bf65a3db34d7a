import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QPushButton, QWidget

from hexboard.files.parties import keys_of
from tests.sheets import CORPUS, only, read
from tests.support import figure, table

SYSTEMS = ["gurps-ap", "gurps-turns", "gunplay", "ten-ap", "sagatafl"]
WHOLE = {
    "st": 12,
    "dr": "4/2* (7 burn)",
    "armour": {"left arm": "3 (1 pi, 5 tox)"},
    "traits": ["Sleeps by day, hunts by night"],
    "skills": {"Guns/TL8 (Pistol, Small)": 14},
    "spells": [{"name": "Quicken", "skill": 15, "cost": "1, or 2"}],
    "locations": [{"name": "Wing", "rolls": "7-8", "dr": 1}],
    "weapons": [
        {"name": "Bow", "damage": "thr+1 imp", "range": "x10/x15", "blockable": False, "weight": "light"},
        {"name": "Axe", "damage": "sw+2 cut", "parry": "9U", "two_handed": False, "size": "large"},
    ],
    "in_hand": "Axe",
}


def box(gm, name):
    return [each for each in gm.dialog.findChildren(QWidget) if each.accessibleName() == name][-1]


def press(gm, text):
    gm.press(next(each for each in gm.dialog.findChildren(QPushButton) if each.isVisible() and text in each.text()))


def choose_weapon(gm, index):
    weapons = box(gm, "Weapons")
    spot = weapons.visualItemRect(weapons.topLevelItem(index)).center()
    QTest.mouseClick(weapons.viewport(), Qt.MouseButton.LeftButton, pos=spot)


@pytest.fixture
def edit(sit_down):
    def open_editor(rules="gurps-ap", **keys):
        gm = sit_down(table(figure(**keys), rules=rules))
        (first,) = gm.encounter.figures
        gm.document.select([first])
        gm.keys("F2")
        return gm

    return open_editor


@pytest.mark.parametrize("rules", SYSTEMS)
def test_the_editor_fits_a_laptop_and_changes_nothing_that_was_not_touched(edit, rules):
    gm = edit(rules, **WHOLE)
    before = gm.figure("A")
    assert gm.dialog.width() <= 1366 and gm.dialog.height() <= 700
    choose_weapon(gm, 0)
    gm.fill({"Injury": 1})
    assert (gm.figure("A").sheet, gm.figure("A").in_hand, gm.figure("A").injury) == (before.sheet, "Axe", 1)


@pytest.mark.parametrize("name", ["gcs/v5-c31r07.gcs", "gcs/v5-kraken.gcs", "gca/artillery-mage.gca5"])
def test_a_real_sheet_comes_out_of_the_editor_as_it_went_in(edit, name):
    if not (CORPUS / name).exists():
        pytest.skip("needs the corpus")
    imported = only(read((CORPUS / name).read_bytes(), name))
    gm = edit(**keys_of(imported))
    gm.fill({"Name": "Edited"})
    assert gm.figure("Edited").sheet == imported.sheet


def test_notation_typed_in_one_box_replaces_what_the_others_held(edit):
    gm = edit(weapons=[{"name": "Gun", "range": 50, "shots": 6, "reload": 9}])
    QTest.mouseClick(shots := box(gm, "Shots"), Qt.MouseButton.LeftButton)
    shots.selectAll()
    QTest.keyClicks(shots, "30+1(3)")
    QTest.keyClick(shots, Qt.Key.Key_Return)
    assert gm.figure("A").sheet.weapons[0].scores == {"range": 50, "shots": 31, "reload": 3}


def test_weapons_are_copied_removed_and_put_in_hand(edit):
    gm = edit(weapons=[{"name": "Knife"}, {"name": "Sword (Swing)", "skill": 14}])
    choose_weapon(gm, 1)
    press(gm, "Copy")
    QTest.keyClicks(QApplication.focusWidget() or box(gm, "Name"), "Sword (Thrust)")
    QTest.keyClick(box(gm, "Fencing"), Qt.Key.Key_Space)
    QTest.keyClick(box(gm, "In hand"), Qt.Key.Key_Space)
    choose_weapon(gm, 0)
    press(gm, "Remove")
    gm.fill({})
    weapons = {weapon.name: weapon.scores for weapon in gm.figure("A").sheet.weapons}
    assert weapons == {"Sword (Swing)": {"skill": 14}, "Sword (Thrust)": {"skill": 14, "fencing": 1}}
    assert gm.figure("A").in_hand == "Sword (Thrust)"


def test_an_error_turns_to_the_weapon_that_has_it(edit):
    gm = edit(weapons=[{"name": "Knife"}, {"name": "Axe"}])
    QTest.keyClicks(box(gm, "Damage"), "1d cutt")
    choose_weapon(gm, 1)
    press(gm, "Spells")
    gm.fill({})
    assert "did you mean 'cut'" in gm.dialog.error.text()
    assert box(gm, "Damage").isVisible() and box(gm, "Damage").text() == "1d cutt"


def test_a_location_is_added_and_an_unknown_trait_is_named_while_it_is_typed(edit):
    gm = edit()
    QTest.keyClicks(box(gm, "Traits"), "Danger Sense")
    assert any(each.text() == "Not played: Danger Sense" for each in gm.dialog.findChildren(QLabel))
    press(gm, "Hit locations")
    press(gm, "Add a location")
    QTest.keyClicks(box(gm, "Hit locations").focusWidget(), "Tail")
    press(gm, "OK")
    assert gm.figure("A").sheet.lists == {"traits": ("Danger Sense",), "locations": ({"name": "Tail"},)}
