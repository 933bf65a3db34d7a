"""The licences of all that a stand-alone build holds, gathered from the machine that builds it."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

from needs import PROJECT, ROOT, needed

_LICENCE_FILE = re.compile(r"\.dist-info/(licenses/|licen[cs]e|copying|notice|sboms/.*\.spdx$)", re.IGNORECASE)
# Qt's wheels name their licence, but do not hold its text.
_GNU_TEXTS = ("LGPL-3", "GPL-3")
_GNU_PLACES = (ROOT / "build", Path("/usr/share/common-licenses"))
_PREFACE = """\
Hexboard is under the MIT licence. This program also holds the software below, whose terms are in these folders.

Qt and Qt for Python (PySide6, shiboken6) are used unchanged under the GNU Lesser General Public License, version 3:
see LGPL-3 and GPL-3. Their source is at https://code.qt.io. GEOS, which comes with shapely, is under version 2.1.
All are shared libraries, which you may replace with builds of your own.
"""


def gather_licences(folder: Path, system_libraries: Iterable[Path]) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    _copy([ROOT / "LICENSE"], folder / PROJECT["name"] / "LICENSE")
    stdlib = Path(sysconfig.get_path("stdlib"))
    _copy([stdlib / "LICENSE.txt", Path(sys.base_prefix, "LICENSE.txt")], folder / "Python" / "LICENSE.txt")
    for name in _GNU_TEXTS:
        _copy([place / name for place in _GNU_PLACES], folder / name)
    lines = [f"Python {sys.version.split()[0]}"]
    for each in (*needed(), metadata.distribution("pyinstaller")):
        lines.append(f"{each.name} {each.version}")
        for file in each.files or ():
            if _LICENCE_FILE.search(file.as_posix()):
                _copy([Path(file.locate())], folder.joinpath(each.name, *file.parts[1:]))
    for library in system_libraries:
        package = _debian_package(library)
        lines.append(f"{library.name}, from {package}")
        _copy([Path("/usr/share/doc", package, "copyright")], folder / package / "copyright")
    (folder / "README.txt").write_text("\n".join([_PREFACE, *sorted(lines, key=str.casefold), ""]), encoding="utf-8")


def _debian_package(library: Path) -> str:
    """Or else the library's own name."""
    if not shutil.which("dpkg-query"):
        return library.name
    owner = subprocess.run(["dpkg-query", "--search", f"*/{library.name}"], capture_output=True, text=True).stdout
    return owner.partition(":")[0] or library.name


def _copy(places: list[Path], target: Path) -> None:
    if source := next((place for place in places if place.is_file()), None):
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, target)
    else:
        print(f"Warning: there is no {places[0]}. Add that licence before you pass the build on.", file=sys.stderr)
