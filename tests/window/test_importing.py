from pathlib import Path

from PySide6.QtWidgets import QApplication, QComboBox

from hexboard.files import library
from tests.sheets import gcs
from tests.window.test_figures import account, drop, gm, press  # noqa: F401
from tests.workbooks import xlsx

MONSTERS = Path(__file__).parents[1] / "importers" / "stat_blocks" / "dungeon.txt"


def test_a_pasted_monster_is_fighting_within_three_inputs(gm, qtbot):  # noqa: F811
    QApplication.clipboard().setText(MONSTERS.read_text(encoding="utf-8").partition("Ash Imp")[0])
    gm.hover((3, 5))
    gm.keys("Ctrl+V")
    qtbot.waitUntil(lambda: "Mire Stalker" in gm.fight.figures)
    page = account(gm).page
    assert "Reed Hook (15): 2d+2 cutting" in page.toPlainText() and "2d+2 cut · Skill 15" in page.toPlainText()
    assert page.document().find("Marsh Glare").charFormat().fontUnderline()
    assert not page.document().find("Bone Bow (13)").charFormat().fontUnderline()
    press(gm, account(gm), "Raiders")
    gm.drag("Mire Stalker", "Mira")
    stalker = gm.figure("Mire Stalker")
    assert stalker.side == "Raiders" and stalker.plans[0].order.target == gm.figure("Mira").id


def test_the_window_asks_for_an_encoding_or_a_sheet_and_keeps_a_dropped_folder(gm, drop, tmp_path, qtbot):  # noqa: F811
    def answer(text):
        gm.dialog.findChild(QComboBox).setCurrentText(text)
        press(gm, gm.dialog, "OK")
        qtbot.waitUntil(lambda: not gm.dialog)

    blocks = {f"{n}.txt": f"{name}\nST 9; DX 12".encode("cp1251") for n, name in enumerate(("Волк", "Лиса"))}
    drop((6, 5), blocks)
    answer("Волк (Cyrillic)")
    drop((8, 5), {"band.xlsx": xlsx({"Foes": [["Name"], ["Imp"]], "Pets": [["Name"], ["Rex"]]})})
    answer("Only Pets")
    assert list(gm.fight.figures) == ["Mira", "Orc", "Волк", "Лиса", "Rex"]

    (folder := tmp_path / "bestiary").mkdir()
    (folder / "a.gcs").write_text(gcs(), encoding="utf-8")
    (folder / "cut.gcs").write_text(gcs()[:50], encoding="utf-8")
    drop((8, 8), {"bestiary": None})
    assert [entry.figure.name for entry in library.read_library()[0] if entry.path] == ["Brenna"]
    assert "cut.gcs: line" in account(gm).page.toPlainText() and "1 of 2 files" in gm.message
