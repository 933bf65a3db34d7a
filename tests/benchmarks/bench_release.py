"""Today's code beside the first release: a second of the sample duel under each system, and the launch."""

import io
import os
import statistics
import subprocess
import sys
import tarfile
import tempfile
from contextlib import ExitStack
from pathlib import Path

from hexboard.systems import SYSTEMS
from tests.benchmarks.bench_commands import TO_THE_FIRST_BOARD, python
from tests.benchmarks.measure import Result

RELEASE = "31c8574"
DUELS, LAUNCHES = 40, 7
_TODAY = Path(__file__).parents[2]

# For each line of rules and a seed, it gives the CPU time of that duel and its length in seconds or rounds.
_FIGHTER = """
import sys, time
from functools import cache
from pathlib import Path
from hexboard.files import open_file
from hexboard.playtest.runs import fight
from hexboard.playtest.versions import as_it_stands
from hexboard.systems import load_rules

duel = as_it_stands(open_file(Path(sys.argv[1])).table.encounter)
under = cache(lambda rules: duel.under(load_rules(rules)).start)
for line in sys.stdin:
    rules, seed = line.split()
    start, began = under(rules), time.process_time()
    draft, _ = fight(start, int(seed))
    print(1000 * (time.process_time() - began), float(draft.now), flush=True)
"""


def unpack_release(folder):
    """False if git or that commit is not to be had."""
    try:
        archive = subprocess.run(["git", "archive", RELEASE], cwd=_TODAY, capture_output=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError):
        return False
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    return True


def fighter_in(tree, sample):
    """With `-c`, Python looks for the package first in the folder that it is run in."""
    command, pipe = [sys.executable, "-c", _FIGHTER, sample], subprocess.PIPE
    return subprocess.Popen(command, cwd=tree, stdin=pipe, stdout=pipe, text=True, bufsize=1)


def duel(fighter, rules, seed):
    print(rules, seed, file=fighter.stdin)
    return [float(each) for each in fighter.stdout.readline().split()]


def costs_of_a_second(fighters, rules):
    """Turn about, a duel at a time. The first of each only loads what it needs."""
    rounds = [[duel(fighter, rules, seed) for fighter in fighters] for seed in range(DUELS + 1)][1:]
    return [sum(time for time, _ in own) / sum(length for _, length in own) for own in zip(*rounds, strict=True)]


def launch(folder, tree):
    before = os.times()
    python(folder, "-c", TO_THE_FIRST_BOARD, tree=tree)
    after = os.times()
    return 1000 * (after.children_user + after.children_system - before.children_user - before.children_system)


def run():
    with tempfile.TemporaryDirectory() as folder:
        if not unpack_release(folder):
            print(f"skipped: this copy has no commit {RELEASE}")
            return
        trees, sample = (_TODAY, folder), Path(folder, "resources", "samples", "even-duel.toml")
        with ExitStack() as stack:
            fighters = [stack.enter_context(fighter_in(tree, sample)) for tree in trees]
            for rules in SYSTEMS:
                name = f"a second or round of the sample duel under {rules}, and at the release"
                yield Result(name, *costs_of_a_second(fighters, rules), at_most_times=1)
        launches = [[launch(Path(folder), tree) for tree in trees] for _ in range(LAUNCHES + 1)][
            1:
        ]  # the first compiles
        today, release = map(statistics.median, zip(*launches, strict=True))
        yield Result("launch to the first painted board, and at the release", today, release, at_most_times=1)
