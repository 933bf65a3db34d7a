"""Ten times as many rows or stat blocks, against the time that 200 take."""

import random
from functools import partial

from tests.benchmarks.measure import Result, medians
from tests.sheets import read
from tests.stat_blocks import dungeon, monster
from tests.workbooks import xlsx

HEADINGS = ["Name", "Side", "ST", "HP", "DR", "Weapon", "Skill", "Damage"]


def rows(count):
    return [HEADINGS, *([f"Orc {n}", "Foes", 9 + n % 9, 14, "4/2*", "Axe", 12, "sw+2 cut"] for n in range(count))]


def roster(count):
    return "\n".join(",".join(map(str, row)) for row in rows(count))


def workbook(count):
    return xlsx({"Foes": rows(count)})


def stat_blocks(count):
    rng = random.Random(count)
    return "\n\n".join(dungeon(monster(rng), rng) for _ in range(count))


def ten_times(work):
    """So that a busy machine interrupts both sides alike."""
    for _ in range(10):
        work()


def run():
    for what, write, name in (
        ("rows of CSV", roster, "band.csv"),
        ("rows of a workbook", workbook, "band.xlsx"),
        ("stat blocks", stat_blocks, "band.txt"),
    ):
        many, few = (partial(read, write(count), name) for count in (2000, 200))
        assert len(few().party.figures) == 200
        work, baseline = medians(many, partial(ten_times, few), runs=3)
        yield Result(f"importing 2,000 {what}, against 200", work, baseline / 10, at_most_times=12)
