"""Whole commands, each in a new process: the launch, and a route on a large map."""

import os
import random
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from tests.benchmarks.measure import Result, medians
from tests.support import figure, scenario

_BARE = """
import os
from PySide6.QtWidgets import QApplication, QMainWindow
class Window(QMainWindow):
    def paintEvent(self, event):
        os._exit(0)
application, window = QApplication([]), Window()
window.resize(1366, 768)
window.show()
application.exec()
"""
# The board's foreground is painted last. It is changed only as the journal opens, so that Qt is imported as usual.
TO_THE_FIRST_BOARD = """
import os, sqlite3, sys
def connect(*arguments, real=sqlite3.connect, **keys):
    sys.modules["hexboard.ui.board.view"].BoardView.drawForeground = lambda *_: os._exit(0)
    return real(*arguments, **keys)
sqlite3.connect = connect
from hexboard.cli import main
main([])
"""


def python(folder, *arguments, tree=None):
    """With compiled modules kept between runs, as they are in an installed copy. `tree` holds the code to run."""
    environment = {key: value for key, value in os.environ.items() if key != "PYTHONDONTWRITEBYTECODE"}
    environment |= {"PYTHONPYCACHEPREFIX": str(folder / "compiled"), "HEXBOARD_HOME": tempfile.mkdtemp(dir=folder)}
    return subprocess.run(
        [sys.executable, *arguments], cwd=tree, env=environment, check=True, capture_output=True, timeout=60
    ).stdout


def run():
    with tempfile.TemporaryDirectory() as name:
        folder, rng = Path(name), random.Random(1)
        patch = [(column, row) for column in range(20, 80) for row in range(20, 80) if row != 50 or 35 < column < 65]
        kinds = rng.choices(("open", "rough", "severe", "blocked"), (70, 15, 7, 8), k=len(patch))
        terrain = {kind: [at for at, each in zip(patch, kinds, strict=True) if each == kind] for kind in set(kinds)}
        routes = []
        for side in (1000, 100):
            path = folder / f"{side}.toml"
            path.write_text(scenario(figure(at=(35, 50)), board={"columns": side, "rows": side, "terrain": terrain}))
            routes.append(partial(python, folder, "-m", "hexboard", "route", path, "A", "--to", "65,50", "--json"))
        assert routes[0]() == routes[1]()
        yield Result("`hexboard route` on 1,000² hexes, against 100²", *medians(*routes), at_most_times=1.5)
        launches = [partial(python, folder, "-c", code) for code in (TO_THE_FIRST_BOARD, _BARE)]
        medians(*launches, runs=1)
        yield Result(
            "launch to the first painted board, against a bare window", *medians(*launches, runs=11), at_most_times=3
        )
