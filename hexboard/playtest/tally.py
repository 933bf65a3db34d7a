"""What the runs of one version add up to. Its size does not grow with their number."""

from collections import Counter, defaultdict

from hexboard.bots.camps import camps
from hexboard.bots.whole_fight import Draw
from hexboard.geometry import Hex
from hexboard.playtest.measures import LENGTH, Kind, Measure
from hexboard.playtest.runs import Failure, Run
from hexboard.playtest.statistics import Estimate, Sum
from hexboard.playtest.versions import Version

NOTABLE = ("shortest", "longest", "upset", "draw")
_FAILURES_LISTED = 100


class Tally:
    def __init__(self, version: Version) -> None:
        self.version = version
        self.runs = 0  # those that ended
        self.failed = 0
        self.failures: dict[int, str] = {}  # the first few, by run
        self.sums: dict[Measure, Sum] = defaultdict(Sum)
        self.draws: Counter[Draw] = Counter()
        self.lengths: Counter[int] = Counter()  # by whole units of time
        self.fallen: Counter[tuple[str, Hex]] = Counter()
        self._shortest: tuple[float, int] | None = None
        self._longest: tuple[float, int] | None = None
        self._first: dict[str | None, int] = {}  # by winner

    def add(self, number: int, run: Run | Failure) -> None:
        if isinstance(run, Failure):
            self.failed += 1
            if self.failed <= _FAILURES_LISTED:
                self.failures[number] = run.error
            return
        self.runs += 1
        for measure, value in run.measures.items():
            self.sums[measure].add(value)
        winner, length = run.ending.winner, run.measures[LENGTH]
        if run.ending.draw:
            self.draws[run.ending.draw] += 1
        self.lengths[int(length)] += 1
        self.fallen.update(run.fallen)
        self._first.setdefault(winner, number)
        if self._shortest is None or length < self._shortest[0]:
            self._shortest = length, number
        if self._longest is None or length > self._longest[0]:
            self._longest = length, number

    def sum_of(self, measure: Measure) -> Sum:
        return self.sums.get(measure, Sum())

    def total(self, measure: Measure) -> float:
        return self.sum_of(measure).total

    def counts(self, kind: Kind, subject: str) -> Counter[str]:
        """How often a side used each action, or each kind of move."""
        found = (each for each in sorted(self.sums) if each.kind is kind and each.subject == subject)
        return Counter({each.action: int(self.total(each)) for each in found})

    def estimate(self, measure: Measure) -> Estimate | None:
        """A measure's mean or share over the runs, or None if every run failed."""
        if not self.runs:
            return None
        values = self.sum_of(measure)
        if measure.is_share:
            return values.share(self.runs)
        estimate = values.mean(self.runs)
        return estimate._replace(low=max(0.0, estimate.low))

    @property
    def wins(self) -> dict[str, int]:
        return {camp: int(self.total(Measure(Kind.WINS, camp))) for camp in camps(self.version.start)}

    @property
    def notable(self) -> dict[str, int]:
        """Runs worth a look. An upset is the first win of the side that won least."""
        wins = {camp: count for camp, count in self.wins.items() if count}
        underdog = min(wins, key=wins.__getitem__, default="")
        found = {
            "shortest": self._shortest and self._shortest[1],
            "longest": self._longest and self._longest[1],
            "upset": self._first[underdog] if wins and wins[underdog] < max(wins.values()) else None,
            "draw": self._first.get(None),
        }
        return {name: number for name, number in found.items() if number}
