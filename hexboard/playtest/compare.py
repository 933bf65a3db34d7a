"""Two versions on the same seeds. Taking each run from its twin cancels much of the luck."""

from collections import defaultdict

from hexboard.playtest.measures import Measure
from hexboard.playtest.runs import Failure, Run
from hexboard.playtest.statistics import Estimate, Sum

SAME, NOISE, HIGHER, LOWER = "no difference", "only noise", "higher", "lower"
REAL = (HIGHER, LOWER)


class Comparison:
    """The second version less the first, over the seeds on which neither failed."""

    def __init__(self) -> None:
        self.pairs = 0
        self._sums: dict[Measure, Sum] = defaultdict(Sum)

    def add(self, first: Run | Failure, second: Run | Failure) -> None:
        if isinstance(first, Run) and isinstance(second, Run):
            self.pairs += 1
            for measure in first.measures | second.measures:
                self._sums[measure].add(second.measures.get(measure, 0) - first.measures.get(measure, 0))

    def sum_of(self, measure: Measure) -> Sum:
        return self._sums.get(measure, Sum())

    def difference(self, measure: Measure) -> Estimate | None:
        if not self.pairs:
            return None
        values = self.sum_of(measure)
        return values.shift(self.pairs) if measure.is_share else values.mean(self.pairs)

    def verdict(self, measure: Measure) -> str:
        difference = self.difference(measure)
        if difference is None:
            return "unknown"
        if not self.sum_of(measure).squares:
            return SAME
        return HIGHER if difference.low > 0 else LOWER if difference.high < 0 else NOISE
