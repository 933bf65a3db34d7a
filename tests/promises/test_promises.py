"""What a program or a save could rely on in one release holds in every later one."""

import json
import shutil

import pytest

import hexboard
from hexboard import Fight, files
from hexboard.files.store.formats import FORMAT
from hexboard.files.store.journal import Journal
from tests.promises.old_saves import HERE, account
from tests.promises.surface import promised, surface

OLD_FILES = sorted(path for kind in ("hexboard", "journal") for path in HERE.glob(f"format-*/*.{kind}"))


def test_no_promised_name_has_gone_and_each_new_one_is_promised():
    today = surface()
    assert sorted(promised() - today) == []
    assert sorted(today - promised()) == [], "If these are to be kept for ever, run: python -m tests.promises.surface"


def test_every_format_has_its_files():
    assert {path.parent.name for path in OLD_FILES} == {f"format-{number}" for number in range(1, FORMAT + 1)}


@pytest.mark.parametrize("path", OLD_FILES, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_an_old_file_opens_whole_and_plays_on(path, tmp_path):
    copy = tmp_path / shutil.copy(path, tmp_path)
    if path.suffix == ".journal":
        game = (journal := Journal(copy)).read()
        journal.close()
    else:
        game = files.open_file(copy).table
    assert account(game) == json.loads((path.parent / "accounts.json").read_text(encoding="utf-8"))[path.stem]
    fight = Fight(game)
    fight.advance(later := fight.now + 2)
    assert fight.now == later and not game.encounter.questions


def test_an_old_scenario_still_plays():
    fight = hexboard.load(HERE / "format-1" / "every-table.toml")
    fight.advance()
    assert fight.figures["Ada"].at == (5, 8)
