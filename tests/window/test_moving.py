import json

import pytest
from PySide6.QtCore import QPointF

from hexboard import files
from hexboard.cli import main
from hexboard.render.shapes import centre
from hexboard.ui.state.defaults import set_for_the_table
from tests.support import SWORD, figure, log_text, table, times
from tests.window.driver import CTRL, SHIFT

THRAX = figure("Thrax", (5, 10), facing="N", base_move=5.25, side="Heroes", weapons=[SWORD])
ORC = figure("Orc", (5, 3), facing="S", base_move=4.75, side="Raiders", weapons=[SWORD])
ROOM = [[[6.3, 1.2], [8.3, 1.2], [8.3, 4.2], [6.3, 4.2], [6.3, 1.2]]]


@pytest.fixture
def gm(sit_down):
    return sit_down(table(THRAX, ORC, board={"walls": ROOM}))


def test_two_drags_and_two_attacks_saved_reopened_and_undone(gm, sit_down, tmp_path, capsys):
    start = gm.encounter
    gm.pick_up("Thrax")
    gm.carry((5, 7))
    assert gm.callout == "12 AP · arrives 0.57 s | 3 steps · 0507 facing N"
    assert gm.bars("Thrax") == [("Move", "0", "4/7")]
    assert gm.encounter is start
    gm.drop((5, 7))
    assert gm.fight.figures["Thrax"].at == (5, 10)
    gm.action("Attack")
    gm.click("Orc")
    gm.drag("Orc", (5, 6))
    assert str(gm.encounter.now) == "12/19"
    gm.action("Attack")
    gm.click("Thrax")
    assert gm.bars("Thrax") == [("Move", "0", "4/7"), ("Attack", "4/7", "22/21")]
    assert gm.bars("Orc") == [("Move", "0", "12/19"), ("Attack", "12/19", "22/19")]

    path = gm.document.path = tmp_path / "duel.hexboard"
    gm.keys("Ctrl+S")
    again = sit_down()
    assert (again.document.path, again.encounter) == (path, gm.encounter)
    again.keys(*["Ctrl+Z"] * 4)
    assert again.encounter == start
    assert not again.window.commands.actions["undo"].isEnabled()

    with pytest.raises(SystemExit):
        main(["play", str(path), "--json"])
    actions = json.loads(capsys.readouterr().out)["actions"]
    assert [each["end"] for each in actions if each["action"] == "attack"] == ["22/21", "22/19"]


def test_the_next_drag_continues_from_the_ghost(gm):
    gm.drag("Thrax", (5, 8))
    ghost = gm.view.board_scene.ghosts[gm.figure("Thrax").id]
    assert ghost.pos() == centre(gm.view.board.layout, gm.view.board.layout.hex(5, 8))
    gm.pick_up((5, 8))
    gm.carry((6, 7))
    assert gm.callout.startswith("4 AP · arrives 0.57 s")


@pytest.mark.parametrize(
    ("keys", "held", "label"),
    [
        ([], SHIFT, "16 AP · arrives 0.76 s | 2 sidesteps · 0709 facing N"),
        (["E"], None, "12 AP · arrives 0.57 s | 3 steps · 0709 facing SE"),
        (["Q", "Backspace"], None, "8 AP · arrives 0.38 s | 2 steps · 0709 facing NE"),
    ],
)
def test_keys_set_or_hold_the_facing_and_that_is_the_one_paid_for(gm, keys, held, label):
    held = [held] if held else []
    gm.pick_up("Thrax", *held)
    gm.carry((7, 9), *held)
    gm.keys(*keys)
    assert gm.callout == label
    gm.drop((7, 9), *held)
    gm.keys("Space")
    assert gm.fight.figures["Thrax"].facing == label.split()[-1]
    assert times(gm.fight, "Thrax")[0][3] == label.split()[0]


def test_a_waypoint_bends_the_route_and_escape_cancels_it(gm):
    before = gm.encounter
    gm.pick_up("Thrax")
    gm.carry((7, 9))
    gm.keys("W")
    gm.carry((7, 7))
    assert [gm.view.board.layout.place(step.pose.at) for step in gm.view.active.steps] == [
        (6, 9),
        (7, 9),
        (7, 8),
        (7, 7),
    ]
    gm.keys("Esc")
    gm.drop((7, 7))
    assert (gm.encounter, gm.bars("Thrax")) == (before, [])


def test_the_keyboard_costs_what_the_mouse_does(gm):
    before = gm.encounter
    gm.pick_up("Thrax")
    gm.carry((7, 9))
    dragged = gm.callout
    gm.keys("Esc")
    gm.drop((7, 9))
    gm.keys("Right", "Left", "Backspace", "Up")
    assert (gm.callout, gm.encounter) == (dragged, before)
    gm.keys("Return")
    assert gm.bars("Thrax") == [("Move", "0", "8/21")]


def test_steering_offers_pivot_spin_and_turn_and_says_what_cannot_be_done(gm):
    gm.keys("V")
    assert "No such pivot" in gm.callout
    gm.keys("Shift+Right", "V", "Shift+Up", "B", "E")
    assert gm.callout.startswith("32 AP") and "1 pivot, 1 spin, 1 stop, 1 turn" in gm.callout


def test_the_ring_prices_each_facing_and_routes_the_move_again(gm):
    gm.drag("Thrax", (5, 8))
    ring, layout = gm.window.move_tool.ring, gm.view.board.layout
    prices = {layout.facing_name(facing): text for facing, (text, _) in ring.handles.items()}
    assert prices == {"N": "8", "NE": "12", "NW": "12", "SE": "15", "SW": "15", "S": "16"}
    gm.click(gm.view.mapFromScene(ring.place_of(layout.facing("S"))))
    assert gm.bars("Thrax") == [("Move", "0", "16/21")]


def test_no_route_says_why_and_changes_nothing(gm):
    before = gm.encounter
    gm.pick_up("Thrax")
    gm.carry((9, 3))
    assert gm.callout == "No route | Walls, blocked ground or foes close every way to 0903"
    gm.drop((9, 3))
    assert gm.message.startswith("No route") and gm.encounter is before


def test_free_placement_crosses_walls_costs_nothing_and_can_be_undone(gm):
    gm.drag("Thrax", (9, 3), CTRL)
    assert (gm.fight.figures["Thrax"].at, gm.fight.actions) == ((9, 3), [])
    gm.keys("Ctrl+Z")
    assert gm.fight.figures["Thrax"].at == (5, 10)


def test_set_up_moves_and_turns_freely(gm):
    gm.press(gm.window.top_bar.mode.buttons["set-up"])
    gm.drag("Orc", (2, 2))
    gm.keys("E")
    state = gm.fight.figures["Orc"]
    assert (state.at, state.facing, gm.fight.actions) == ((2, 2), "SW", [])


def test_undoing_a_move_takes_it_off_the_timeline(gm):
    gm.drag("Thrax", (5, 7))
    gm.keys("Ctrl+Z")
    assert gm.bars("Thrax") == [] and not gm.view.board_scene.ghosts
    gm.keys("Ctrl+Shift+Z")
    assert gm.bars("Thrax") == [("Move", "0", "4/7")]


def test_the_gm_adds_three_ap_for_a_climb(gm):
    gm.drag("Thrax", (5, 7))
    gm.click_bar("Thrax", "Move")
    gm.pick("Override")
    gm.fill({"Add AP": "lots"})
    assert "Add AP: 'lots' is not a finite number" in gm.dialog.error.text()
    gm.fill({"Add AP": 3, "Note": "climbs a fence"})
    assert gm.bars("Thrax") == [("Move", "0", "5/7")]
    assert "climbs a fence" in gm.window.log.toPlainText()
    gm.keys("Space")
    assert "arrives at 0507 facing N (15 AP)" in log_text(gm.fight)


def test_one_gesture_and_the_run_that_it_sets_off_are_one_undo(gm):
    gm.drag("Thrax", (5, 7))
    before = gm.encounter
    gm.drag("Orc", (5, 4))
    assert (str(gm.encounter.now), gm.document.figure.name) == ("4/19", "Orc")
    gm.keys("Ctrl+Z")
    assert gm.encounter == before


def test_tokens_glide_and_then_the_window_is_idle(gm, qtbot):
    gm.drag("Thrax", (5, 7))
    token, heights = gm.view.board_scene.tokens[gm.figure("Thrax").id], []
    gm.document.playback.ticked.connect(lambda: heights.append(token.pos().y()))
    with qtbot.waitSignal(gm.document.playback.ended):
        gm.document.run()
    assert heights == sorted(heights, reverse=True) and heights[0] == 450
    assert token.pos() == QPointF(centre(gm.view.board.layout, gm.figure("Thrax").at))
    assert gm.document.playback.frame is None


def test_reach_bands_end_with_this_turn_and_the_next(gm):
    this_turn, next_turn = ([gm.view.board.layout.place(at) for at in band] for band in gm.document.move_start().bands)
    assert (5, 5) in this_turn and (5, 4) in next_turn and (5, 3) not in next_turn


def test_a_launch_with_nothing_remembered_opens_the_sample_with_one_hint(sit_down):
    gm = sit_down()
    set_for_the_table(sample := files.sample_fight())
    assert gm.encounter == sample.encounter
    assert "Drag a token" in gm.window.strip.title.text()
    gm.press(gm.window.strip.buttons[0])
    assert "Drag a token" not in sit_down().window.strip.title.text()
