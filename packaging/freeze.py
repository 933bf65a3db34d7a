"""Build the stand-alone program in `dist/`, and smoke-test a copy of it somewhere else."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from icons import write_icons
from needs import ROOT
from smoke import awkward_folder, smoke_test

HERE, BUILD, DIST = ROOT / "packaging", ROOT / "build", ROOT / "dist"
# PyInstaller's own option strips every library, which can break those that a wheel's build has patched.
_WITH_DEBUG_DATA = ("libpython*", "python3*/lib-dynload/*.so", "zstandard/*.so")


def freeze() -> Path:
    write_icons(BUILD / "icons")
    options = ["--noconfirm", "--clean", "--log-level=WARN", f"--workpath={BUILD}", f"--distpath={DIST}"]
    command = [sys.executable, "-m", "PyInstaller", *options, str(HERE / "hexboard.spec")]
    if subprocess.call(command, env=os.environ | {"PYTHONPATH": os.pathsep.join([str(HERE), str(ROOT)])}):
        sys.exit("FAILED: PyInstaller")
    folder = DIST / "hexboard"
    (folder / "_internal" / "licences").rename(folder / "licences")
    if sys.platform == "linux":
        debugging = [path for pattern in _WITH_DEBUG_DATA for path in (folder / "_internal").glob(pattern)]
        subprocess.run(["strip", "--strip-debug", *debugging], check=True)
        shutil.copytree(HERE / "linux", folder / "desktop")
        shutil.copytree(BUILD / "icons" / "hicolor", folder / "desktop" / "hicolor")
    return folder


def main() -> None:
    print("Building the stand-alone program", flush=True)
    folder = freeze()
    with awkward_folder() as elsewhere:
        smoke_test(shutil.copytree(folder, elsewhere / "hexboard", symlinks=True))
    size = sum(path.lstat().st_size for path in folder.rglob("*"))
    print(f"Built {folder} ({size / 10**6:.0f} MB)")


if __name__ == "__main__":
    main()
