"""The real window, playing and saving as fast as it can until it is killed.

`python -m tests.crashes.player SAVE` imports Hexboard once, and then forks a fresh launch for each line that it reads,
since importing Qt fifty times would take most of a minute. Each launch prints its pid, then what it finds, then the
state after each step.
"""

import os
import random
import sys
from hashlib import sha256
from pathlib import Path

from PySide6.QtWidgets import QApplication

from hexboard.basics.codec import decode, encode
from hexboard.engine import Commit
from hexboard.ui.startup.app import first_window
from hexboard.ui.workflows import save
from tests.files.test_saves import wander
from tests.rules.random_fights import random_table


def say(*words):
    os.write(1, (" ".join(map(str, words)) + "\n").encode())


def state(table):
    history = table.history
    commits = encode(decode(encode(history.commits), list[Commit]))
    return sha256(
        commits + encode([history.head, sorted(history.redo_path.items()), sorted(table.pictures)])
    ).hexdigest()


def launch(seed, path):
    say("pid", os.getpid())
    application, rng = QApplication([]), random.Random(seed)
    window = first_window()
    document = window.document
    if seed == 0:
        document.load(random_table(0, "typed"))
        document.table.add_picture(rng.randbytes(500_000))  # so that a save takes long enough to be hit
        document.recorded.emit()
    say("found", state(document.table))

    def step(table):
        wander(rng, table)
        say("begun", state(table))

    while application:
        document.travel(step)
        say("committed", state(document.table))
        # The first launches never save, so that an unsaved fight is tried too.
        if seed >= 10 and rng.random() < 0.5:
            document.path = path
            say("saving")
            say("saved", save.save(window.desk))


if __name__ == "__main__":
    for line in sys.stdin:
        if (child := os.fork()) == 0:
            launch(int(line), Path(sys.argv[1]))
        os.waitpid(child, 0)
        say("dead")
