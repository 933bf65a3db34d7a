"""Everything without a mouse."""

import pytest
from PySide6.QtWidgets import QApplication

from tests.support import SWORD, figure, order, table, times

THRAX = figure("Thrax", (5, 7), facing="N", side="Heroes", weapons=[SWORD], shield=14)
MIRA = figure("Mira", (3, 9), facing="N", side="Heroes", weapons=[SWORD])
ORC = figure("Orc", (5, 6), facing="S", side="Raiders", weapons=[SWORD])
DOOR = {"doors": [{"points": [[5.2, 6], [5.2, 7]]}]}


@pytest.fixture
def gm(sit_down):
    return sit_down(table(THRAX, ORC, MIRA, board=DOOR))


def selected(gm):
    return [gm.encounter.figures[key].name for key in gm.document.selection]


def choose(gm, *texts):
    """With the arrows and Enter, from the menu that is open and on through its submenus."""
    for text in texts:
        menu = QApplication.activePopupWidget()
        for _ in menu.actions():
            if menu.activeAction() and menu.activeAction().text().replace("&", "").startswith(text):
                break
            gm.keys("Down")
        else:
            pytest.fail(f"{text} cannot be reached")
        gm.keys("Return")
    gm.focus_if_free()


def tab_to(gm, widget):
    for _ in range(60):
        gm.keys("Tab")
        if widget.hasFocus():
            return
    pytest.fail("Tab does not get there")


def test_any_figure_and_any_several_are_selected(gm):
    gm.keys("PgDown")
    assert selected(gm) == ["Mira"]
    gm.keys("Shift+PgDown")
    assert selected(gm) == ["Mira", "Orc"]
    gm.keys("Alt+E")
    choose(gm, "Select or drop", "Heroes", "Mira")
    assert selected(gm) == ["Orc"]
    gm.keys("Ctrl+F", "PgUp", "PgUp")
    assert (selected(gm), gm.document.folded) == (["Thrax"], {"Raiders"})


@pytest.mark.parametrize("key", ["Space", "Return"])
def test_a_button_that_tab_reaches_is_pressed(gm, key):
    tab_to(gm, gm.window.figure_panel.buttons["Feint"])
    gm.keys(key, "Return")
    assert (gm.encounter.now, gm.figure("Thrax").plans[0].order.do, gm.view.hasFocus()) == (0, "feint", True)


def test_escape_gives_the_board_its_keys_back(gm):
    tab_to(gm, gm.window.timeline.menu_button)
    gm.keys("Esc")
    assert gm.view.hasFocus()


def test_any_planned_order_is_overridden_or_withdrawn(sit_down):
    gm = sit_down(table(THRAX, ORC, orders=[order("Thrax", "ready"), order("Thrax", "attack", target="Orc")]))
    gm.keys("PgUp", "Alt+U", "P")
    choose(gm, "1  Ready", "Override")
    gm.fill({"Add AP": 2})
    gm.keys("Alt+U", "P")
    choose(gm, "2  Attack: Orc", "Withdraw")
    assert gm.bars("Thrax") == [("Ready", "0", "3/5")]


def test_each_coming_attack_is_brought_forward(sit_down):
    other = figure("Orc 2", (6, 6), facing="SW", side="Raiders", weapons=[SWORD])
    gm = sit_down(table({**THRAX, "defence": "ask"}, ORC, other, dice="typed"))
    gm.keys("PgDown", "A", "Return", "Return", "A", "Return", "Return", "Space")
    titles = []
    for _ in range(3):
        titles.append(gm.window.strip.title.text())
        gm.keys(",")
    assert titles == ["Orc attacks Thrax", "Orc 2 attacks Thrax", "Orc attacks Thrax"]
    assert "A number picks an answer" in gm.window.status.hints.text()


def test_a_roll_that_was_made_is_overridden(sit_down):
    gm = sit_down(table(THRAX, ORC, dice="auto", orders=[order("Thrax", "attack", target="Orc")]))
    gm.keys("Space", "Alt+G", "V", "Return")
    assert gm.encounter.questions[0].roll and gm.document.table.history.line_count == 2


def test_a_side_is_set_and_joined(gm):
    gm.keys("Alt+G", "D")
    choose(gm, "Raiders", "Typed")
    gm.keys("Alt+U", "S")
    choose(gm, "Raiders")
    assert gm.encounter.dice_of(gm.figure("Thrax")) == "typed"


def test_the_view_is_panned_and_zoomed(sit_down):
    gm = sit_down(table(THRAX, ORC, board={"columns": 90, "rows": 60}))
    start = gm.spot("Thrax")
    gm.keys("Ctrl+Left")
    assert gm.spot("Thrax").x() == start.x() + 120
    gm.keys("Ctrl+0")
    assert gm.view.zoom < 0.2
    gm.keys("Ctrl+2")
    assert gm.spot("Thrax") == start


def test_the_nearest_door_is_opened(gm):
    gm.keys("Ctrl+Shift+O")
    assert gm.encounter.board.walls[0].open


def test_the_pointer_drags_as_the_mouse_does(gm):
    gm.keys("F7", "Space", "Down", "Down")
    assert "0509" in gm.callout and "Enter clicks" in gm.window.status.hints.text()
    gm.keys("Space")
    assert gm.encounter.board.layout.place(gm.figure("Thrax").destination) == (5, 9)
    gm.keys("Ctrl+Z", "Up", "Up", "Space", "Down", "Esc", "Esc")
    assert (times(gm.fight, "Thrax"), gm.window.key_pointer.isVisible()) == ([], False)


def test_the_pointer_works_the_map_tools_and_places_a_figure(gm):
    gm.keys("F7", "T", "Right", "Right", "Space", "Right", "Space")
    board = gm.encounter.board
    assert [board.terrain_at(board.layout.hex(x, 7)).name for x in (6, 7, 8)] == ["open", "rough", "rough"]
    gm.keys("W", "Up", "Up", "Up", "Shift+Up", "Shift+Up", "Shift+Up", "Return", "Right", "Right", "Return", "Return")
    assert len(gm.encounter.board.walls) == 2 and gm.view.gesture is None
    gm.keys("M", "Shift+F10")
    choose(gm, "Add a figure here")
    gm.fill({"Name": "Rat"})
    assert gm.fight.figures["Rat"].at == (10, 4)


def test_the_map_scrolls_under_the_pointer_at_the_edge(sit_down):
    gm = sit_down(table(THRAX, board={"columns": 90, "rows": 60}))
    gm.keys("F7", *["Down"] * 15)
    assert gm.view.board.layout.place(gm.view.pointer.at) == (5, 22)
    assert gm.spot((5, 22))


@pytest.mark.parametrize(
    ("tool", "width"), [("T", lambda tool: tool.size.currentIndex()), ("Y", lambda tool: tool.radius)]
)
def test_a_brush_keeps_its_keys_once_the_clock_has_run(gm, tool, width):
    gm.keys("R", "Space", tool, "]", "]")
    wider = width(gm.view.tool)
    gm.keys("[")
    assert (width(gm.view.tool), gm.document.in_the_past) == (wider - 1, False)
    gm.keys("Esc", "[")
    assert gm.view.tool is gm.window.move_tool and gm.document.in_the_past
