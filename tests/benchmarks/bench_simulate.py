"""Batches of duels: their speed, how they scale with jobs and figures, and their memory."""

import tracemalloc

from hexboard.playtest.batch import Batch
from hexboard.playtest.measures import LENGTH
from hexboard.playtest.simulation import simulate
from hexboard.playtest.versions import as_it_stands
from tests.benchmarks.measure import Result, medians, milliseconds
from tests.support import SWORD, figure, table

DUELS = 1000


def ranks(each, runs):
    """Two lines of swordsmen, nine hexes apart."""
    sides = (("Blue", 11, "N"), ("Red", 2, "S"))
    figures = [
        figure(f"{side} {n}", (n + 2, row), side=side, facing=facing, weapons=[SWORD])
        for side, row, facing in sides
        for n in range(each)
    ]
    return Batch([as_it_stands(table(*figures, board={"columns": 13}).encounter)], runs, 1)


def cost_of_a_second(batch):
    results = []
    time = milliseconds(lambda: results.append(simulate(batch, 0)))
    return time / results[0].tallies[0].total(LENGTH)


def peak_kilobytes(runs, jobs):
    batch = ranks(1, runs)
    tracemalloc.start()
    simulate(batch, jobs)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1000


def run():
    duels = ranks(1, DUELS)
    two, one = medians(lambda: simulate(duels, 2), lambda: simulate(duels, 1), runs=3)
    yield Result(f"{DUELS:,} duels with two jobs, against ten seconds", two, 10_000, at_most_times=1.1)
    yield Result("two jobs against one", two, one, times_as_fast=1.7)
    melee, duel = cost_of_a_second(ranks(10, 2)), cost_of_a_second(ranks(1, 50))
    yield Result("a second of ten against ten, and of a duel", melee, duel, at_most_times=15)
    many, few = peak_kilobytes(200, 2), peak_kilobytes(20, 2)
    yield Result("the memory that gathers 200 runs, and 20", many, few, at_most_times=2, unit="kB")
