"""Journalling, opening and saving, in a long fight against a short one."""

import random
import tempfile
import tracemalloc
from functools import partial
from itertools import cycle
from pathlib import Path

from hexboard import Fight, engine, files
from hexboard.basics.exact import stored
from hexboard.engine import edits
from hexboard.files.store.journal import Journal
from tests.benchmarks.measure import Result, medians
from tests.support import figure, table

PICTURE = 20_000_000  # bytes


def fight_of(events):
    """Five figures walk to and fro, so that a longer fight is more of the same."""
    game = table(*(figure(name, (2 * column, 2), base_move=5 + column / 4) for column, name in enumerate("ABCDE", 1)))
    fight, turns = Fight(game), cycle(enumerate("ABCDE", 1))
    while sum(len(commit.events) for commit in game.history.commits) < events:
        column, name = next(turns)
        fight.give(name, "move", to=(2 * column, 7 - fight.figures[name].at[1]))
        fight.advance()
    return game


def journalling(game, journal):
    """Twenty commits, each of which turns a figure on the spot."""
    for _ in range(20):
        first = next(iter(game.encounter.figures.values()))
        with game.gesture("Turn") as draft:
            engine.edit(draft, edits.place(game.encounter, first.id, first.at, first.facing.turned(1)))
        journal.keep(game, None, modified=True)


def open_afresh(path):
    stored.cache_clear()  # or a short fight's numbers would all be remembered from the last run
    files.open_file(path)


def bytes_written():
    counts = dict(line.split(": ") for line in Path("/proc/self/io").read_text().splitlines())
    return int(counts["wchar"])


def peak_megabytes(work):
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def run():
    with tempfile.TemporaryDirectory() as folder:
        yield from _journals(Path(folder))
        yield from _saves(Path(folder))


def _journals(folder):
    games = [fight_of(10_000), fight_of(100)]
    games[0].add_picture(random.Random(0).randbytes(PICTURE))
    journals = [Journal(folder / f"{name}.journal") for name in ("long", "short")]
    for game, journal in zip(games, journals, strict=True):
        journal.keep(game, None, modified=True)
    works = [partial(journalling, *each) for each in zip(games, journals, strict=True)]
    name = "20 commits journalled after 10,000 events and a 20 MB picture, against 100 events"
    yield Result(name, *medians(*works), at_most_times=1.5)
    if Path("/proc/self/io").exists():
        sizes = []
        for work in works:
            before = bytes_written()
            work()
            sizes.append((bytes_written() - before) / 1000)
        yield Result("  what they write", *sizes, at_most_times=1.5, unit="kB")
    for journal in journals:
        journal.close()


def _saves(folder):
    games, paths = [fight_of(30_000), fight_of(3_000)], [folder / "long.hexboard", folder / "short.hexboard"]
    saving = [partial(files.save, *each) for each in zip(games, paths, strict=True)]
    opening = [partial(open_afresh, path) for path in paths]
    for name, works in (("saving", saving), ("opening", opening)):
        yield Result(f"{name} 30,000 events, against 3,000", *medians(*works), at_most_times=12)
        yield Result("  its memory", *map(peak_megabytes, works), at_most_times=12, unit="MB")
