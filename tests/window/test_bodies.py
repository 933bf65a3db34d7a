from hexboard.render.shapes import centre
from tests.support import SWORD, figure, table
from tests.window.driver import CTRL

KNIGHT, HORSE = figure("Knight", (3, 8), side="Us", weapons=[SWORD]), figure("Horse", (6, 7), side="Us", hexes=3)
ORC = figure("Orc", (9, 4), side="Them")


def covers(gm, name):
    return [gm.view.board.layout.place(at) for at in gm.figure(name).hexes]


def test_any_hex_picks_a_figure_and_placing_keeps_the_grip(sit_down):
    gm = sit_down(table(KNIGHT, HORSE))
    gm.click((6, 9))
    assert gm.document.figure.name == "Horse"
    token = gm.view.board_scene.tokens[gm.figure("Horse").id]
    assert all(token.sceneBoundingRect().contains(centre(gm.view.board.layout, at)) for at in gm.figure("Horse").hexes)
    gm.drag((6, 9), (8, 9), CTRL)
    assert covers(gm, "Horse") == [(8, 7), (8, 8), (8, 9)]


def test_dropping_on_a_tail_attacks(sit_down):
    gm = sit_down(table(KNIGHT, {**HORSE, "side": "Them"}))
    gm.drag("Knight", (6, 9))
    assert gm.figure("Knight").plans[0].order.target == gm.figure("Horse").id


def test_mounting_riding_and_dismounting(sit_down):
    gm = sit_down(table(KNIGHT, HORSE, ORC))
    gm.click("Knight")
    gm.menu("Figure", "Mount or dismount")
    assert gm.callout == "Mount Horse"
    gm.keys("Return")
    assert covers(gm, "Knight") == [(6, 8)]
    gm.drag("Knight", (6, 4))
    assert gm.figure("Horse").plans
    assert set(gm.view.board_scene.ghosts) == {gm.figure("Knight").id, gm.figure("Horse").id}
    gm.keys("Space")
    assert covers(gm, "Knight") == [(6, 5)]
    gm.click("Knight")
    gm.keys("Ctrl+Shift+M")
    assert gm.figure("Knight").mount is None
    assert min(gm.figure("Knight").at.distance(at) for at in gm.figure("Horse").hexes) == 1
    gm.keys("Ctrl+Z")
    assert covers(gm, "Knight") == [(6, 5)]
    gm.drag("Knight", (3, 6), CTRL)
    assert (gm.figure("Knight").mount, covers(gm, "Horse")[0]) == (None, (6, 4))


def test_size_from_the_menu_and_the_form(sit_down):
    gm = sit_down(table(KNIGHT, figure("Post", (3, 9))))
    gm.click("Knight")
    gm.menu("Figure", "Size", "7 hexes")
    assert len(covers(gm, "Knight")) == 7
    assert (3, 9) not in covers(gm, "Knight")
    gm.menu("Figure", "Size", "Any size")
    gm.fill({"Shape": "2B, BL"})
    assert "covers 4 hexes, not 7" in gm.dialog.error.text()
    gm.fill({"Hexes": 4, "SM": -1})
    assert (len(covers(gm, "Knight")), gm.figure("Knight").sheet.scores["sm"]) == (4, -1)


def test_taking_off_climbing_and_landing(sit_down):
    gm = sit_down(table(KNIGHT, ORC))
    gm.click("Knight")
    gm.menu("Figure", "Take off")
    assert (gm.figure("Knight").flying, gm.figure("Knight").height) == (True, 2)
    gm.drag("Knight", "Orc", CTRL)
    gm.menu("Figure", "Height")
    gm.fill({"Yards above the ground": 0})
    assert "Orc is in the way" in gm.dialog.error.text()
    gm.fill({"Yards above the ground": 9})
    assert gm.figure("Knight").height == 9
    gm.drag("Knight", (5, 6), CTRL)
    gm.keys("Ctrl+Shift+F")
    assert (gm.figure("Knight").flying, gm.figure("Knight").height) == (False, 0)


def test_in_set_up_a_turn_into_a_wall_is_refused(sit_down):
    gm = sit_down(table(HORSE, board={"walls": [[[3.9, 0], [3.9, 12]]]}))
    gm.document.set_fighting(False)
    gm.click("Horse")
    gm.keys("E")
    assert (gm.message, covers(gm, "Horse")[1]) == ("Horse cannot turn that way: a wall is in the way", (6, 8))
    gm.keys("Q")
    assert covers(gm, "Horse")[1] == (7, 8)
