"""The icons, and adding Hexboard to a Linux desktop's menu."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from PySide6.QtGui import QImageReader

from icons import write_icons

LINUX = Path(__file__).parents[2] / "packaging" / "linux"
on_a_desktop = pytest.mark.skipif(
    not all(map(shutil.which, ["desktop-file-validate", "update-mime-database"])), reason="needs a desktop's tools"
)


@pytest.fixture(scope="module")
def icons(tmp_path_factory):
    write_icons(folder := tmp_path_factory.mktemp("icons"))
    return folder


@pytest.fixture
def menu(tmp_path):
    def run(*arguments, scripts=LINUX):
        env = os.environ | {"XDG_DATA_HOME": str(tmp_path / "share")}
        return subprocess.run(["sh", scripts / "menu.sh", *arguments], env=env, capture_output=True, text=True)

    return run


def program_in(folder):
    folder.mkdir(exist_ok=True)
    (folder / "hexboard-window").touch(0o755)
    return folder / "hexboard-window"


@pytest.mark.parametrize(
    ("name", "sizes"),
    [("hexboard.ico", [16, 24, 32, 48, 64, 128, 256]), ("hexboard.icns", [32, 64, 128, 256, 512, 1024])],
)
def test_qt_reads_every_size_of_an_icon(icons, name, sizes):
    reader = QImageReader(str(icons / name))
    assert reader.imageCount() == len(sizes)
    for place, size in enumerate(sizes):
        reader.jumpToImage(place)
        image = reader.read()
        assert (image.width(), image.height()) == (size, size)
        assert image.pixelColor(size // 2, size // 2).name() == "#3b7fd4"
        assert image.pixelColor(0, 0).alpha() == 0


@on_a_desktop
def test_a_build_is_added_to_the_menu_and_removed_without_a_trace(tmp_path, icons, menu):
    build, share = program_in(tmp_path / 'my "games" $5').parent, tmp_path / "share"
    shutil.copytree(LINUX, build / "desktop")
    shutil.copytree(icons / "hicolor", build / "desktop" / "hicolor")
    assert menu("add", scripts=build / "desktop").returncode == 0

    entry = share / "applications" / "hexboard.desktop"
    assert subprocess.check_output(["desktop-file-validate", entry]) == b""
    assert rf'Exec="{tmp_path}/my \\"games\\" \\$5/hexboard-window" %f' in entry.read_text().splitlines()
    assert "application/x-hexboard:*.hexboard" in (share / "mime" / "globs2").read_text()
    assert "application/x-hexboard=hexboard.desktop" in (share / "applications" / "mimeinfo.cache").read_text()
    assert (share / "icons" / "hicolor" / "48x48" / "apps" / "hexboard.png").exists()

    assert menu("remove").returncode == 0
    left = [path for path in share.rglob("*") if path.is_file()]
    assert not [path for path in left if "hexboard" in path.name or b"hexboard" in path.read_bytes()]


@on_a_desktop
def test_any_other_install_is_added_from_the_checkout(tmp_path, menu):
    program = program_in(tmp_path / "bin")
    assert menu("add", program).returncode == 0
    assert str(program) in (tmp_path / "share" / "applications" / "hexboard.desktop").read_text()
    assert (tmp_path / "share" / "icons" / "hicolor" / "scalable" / "apps" / "hexboard.svg").exists()


@on_a_desktop
def test_a_program_that_could_not_be_started_is_not_added(tmp_path, menu):
    assert "Cannot find the program" in menu("add", tmp_path / "nothing").stderr
    assert "% or =" in menu("add", program_in(tmp_path / "100%")).stderr
    assert not (tmp_path / "share").exists()
