"""A play test in a sentence: how far it has got, and what it found."""

import math

from hexboard.playtest import tables
from hexboard.playtest.batch import Results
from hexboard.playtest.compare import REAL
from hexboard.playtest.runs import LENGTH

_SETTLING = 3  # seconds, most of them spent starting the workers


def time_left(elapsed: float, share: float) -> str:
    if elapsed < _SETTLING or not share:
        return ""
    seconds = elapsed * (1 - share) / share
    return f"about {5 * math.ceil(seconds / 5)} s left" if seconds <= 90 else f"about {round(seconds / 60):,} min left"


def finding(results: Results) -> str:
    """What a comparison found about wins and length. Among all the other rows, luck alone would mark some."""
    measures = [*tables.outcomes(results), LENGTH]
    if comparison := results.comparison:
        first, second = (version.label for version in results.batch.versions)
        real = [each for each in measures if comparison.verdict(each) in REAL]
        if not real:
            return f"Between {first} and {second}, any difference in wins or length is only noise."
        changes = (
            f"{tables.name_of(results, each)} {tables.written(each, comparison.difference(each), '+')}" for each in real
        )
        return f"From {first} to {second}: {'; '.join(changes)}."
    if results.batch.swept:
        return ""
    tally = results.tallies[0]
    best = max(tables.outcomes(results), key=tally.total)
    found = (f"{tables.name_of(results, each)} {tables.written(each, tally.estimate(each))}" for each in (best, LENGTH))
    return "; ".join(found) + "."
