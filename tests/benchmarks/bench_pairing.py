"""How much of a comparison's luck is cancelled by giving each figure its own dice for each kind of roll."""

from unittest.mock import patch

from msgspec.structs import replace

from hexboard.model import Draft
from hexboard.playtest import runs
from hexboard.playtest.batch import Batch
from hexboard.playtest.measures import Kind, Measure
from hexboard.playtest.simulation import simulate
from hexboard.playtest.sweep import sweep
from hexboard.playtest.versions import as_it_stands
from tests.benchmarks.measure import Result
from tests.support import SWORD, figure, table

RUNS = 120


def changed_winners():
    """The runs that a comparison needs for a given interval are in proportion to this."""
    duel = table(
        figure("A", (6, 7), side="Blue", facing="N", weapons=[SWORD]),
        figure("B", (6, 5), side="Red", facing="S", weapons=[SWORD]),
    )
    batch = Batch([as_it_stands(duel.encounter)], RUNS, 1, watched=False)
    first, second = sweep(batch, "defence.saw_it_begin", "1,2").versions
    results = simulate(replace(batch, versions=[first], against=[second]), 0)
    return results.comparison.sum_of(Measure(Kind.WINS, "Blue")).squares


def run():
    paired = changed_winners()
    with patch.object(runs, "PairedDraft", Draft):
        shared = changed_winners()
    name = f"of {RUNS} compared duels, those whose winner changes with paired dice, and with one stream"
    yield Result(name, paired, shared, at_most_times=0.8, unit="runs")
