"""What the players' screen says, and that the GM's keys work from it."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest

from tests.support import table
from tests.window.test_rolls import GOBLIN, MIRA, ORC, SYSTEMS, THRAX, TYPED, run_to_a_question, two_attacks
from tests.window.test_secrets import open_players, picture


def said(window):
    news, names = window.calls.news, {1: "Thrax", 2: "Mira"}
    return [(names[call.figure], call.words) for call in (news.up, *news.following) if call]


def line(window, name):
    return next(each for each in window.lanes.rows if each.name == name)


def test_it_calls_the_rolls_and_tells_what_happened(sit_down):
    gm = two_attacks(sit_down)
    window = open_players(gm)
    assert said(window) == [("Thrax", "Roll Sword 12"), ("Mira", "Sword 12")]
    gm.type_roll(9)
    assert said(window)[0] == ("Thrax", "Roll damage 1d+2") and window.calls.news.happened is None
    gm.type_roll(6)
    assert (window.calls.news.happened.what, window.calls.news.happened.outcome) == ("Thrax attacks Orc", "a hit")
    assert (line(window, "Thrax").hp, line(window, "Orc").hp) == ("60/60", "lightly hurt")
    gm.menu("View", "The players' screen", "Its hit points")
    assert (line(window, "Orc").hp, window.calls.news.happened.outcome) == ("51/60", "9 injury")
    gm.menu("View", "The players' screen", "Nothing")
    assert line(window, "Orc").hp == ""


def test_wounds_within_one_rough_state_change_no_pixel(sit_down):
    gm = sit_down(table(THRAX, ORC, **TYPED))
    window, pictures = open_players(gm), []
    for injury in (0, 22, 38, 45):
        gm.document.load(table(THRAX, {**ORC, "injury": injury}, **TYPED))
        pictures.append(picture(window))
    assert pictures[0] != pictures[1] == pictures[2] != pictures[3]


def test_a_hidden_foe_s_coming_attack_is_not_called(sit_down):
    gm = sit_down(table(THRAX, MIRA, ORC, {**GOBLIN, "base_move": 3}, **TYPED))
    window = open_players(gm)
    gm.drag("Goblin", "Mira")
    gm.drag("Thrax", "Orc")
    run_to_a_question(gm)
    assert [name for name, _ in said(window)] == ["Thrax", "Mira"]
    gm.click("Goblin")
    gm.keys("Ctrl+Shift+H")
    assert [name for name, _ in said(window)] == ["Thrax"]


@pytest.mark.parametrize("rules", SYSTEMS)
def test_it_says_who_is_up_under_every_system(sit_down, rules):
    gm = sit_down(table(THRAX, {**ORC, "hp": 900}, rules=rules, **TYPED))
    window = open_players(gm)
    for _ in range(4):
        if not said(window) or gm.encounter.questions:
            gm.keys("Space")
    assert said(window) in ([("Thrax", "Your turn")], [("Thrax", "What do you do?")])
    gm.drag("Thrax", "Orc")
    run_to_a_question(gm)
    assert said(window)[0][1].startswith("Roll ") and not picture(window).isNull()


def test_it_is_a_window_of_its_own_and_the_gm_s_keys_work_from_it(sit_down):
    gm = two_attacks(sit_down)
    window = open_players(gm)
    assert window.parent() is None and window.windowHandle().transientParent() is None
    window.activateWindow()
    assert QTest.qWaitForWindowActive(window)
    for keys, injury in ((("9", "Space", "6", "Return"), 9), (("Ctrl+Z",), 0)):
        for key in keys:
            QTest.keySequence(window.windowHandle(), QKeySequence(key))
            gm.settle()
        assert gm.figure("Orc").injury == injury
    before = gm.encounter
    QTest.keySequence(window.windowHandle(), QKeySequence("Space"))
    assert gm.encounter.rolls > before.rolls


def test_it_follows_the_gm_back_to_the_fight(sit_down):
    gm = sit_down(table(THRAX, ORC, board={"columns": 80, "rows": 80}, **TYPED))
    window = open_players(gm)
    gm.view.pan(QPoint(-1500, -1500))
    assert not window.board.shows_all(gm.encounter)
    gm.keys("Ctrl+2")
    assert window.board.shows_all(gm.encounter)
