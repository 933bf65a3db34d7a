"""Sight among 5,000 walls, all of them within range, against a shapely union of their shadows."""

from hexboard.sight.sweep import split_at_crossings
from tests.benchmarks.measure import Result, medians
from tests.shadows import scattered_walls, swept, unshadowed


def run():
    eye, reach = (100.0, 100.0), 150
    for name, longest in (("short", 0.7), ("long, crossing", 4)):
        walls = scattered_walls(5000, 200, seed=1, longest=longest)
        split = split_at_crossings(walls)
        assert swept(split, eye, reach).symmetric_difference(unshadowed(walls, eye, reach)).area < 1e-6
        later, first, plain = medians(
            lambda split=split: swept(split, eye, reach),
            lambda walls=walls: swept(split_at_crossings(walls), eye, reach),
            lambda walls=walls: unshadowed(walls, eye, reach),
            runs=3,
        )
        yield Result(f"a look among 5,000 {name} walls", later, plain, times_as_fast=10)
        yield Result("  the first look after the walls change", first, plain, times_as_fast=1)
