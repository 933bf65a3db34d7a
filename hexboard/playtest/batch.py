"""Fighting every version many times on the same seeds, and fighting any one run again."""

from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from functools import partial
from hashlib import blake2b
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from hexboard.basics.errors import BadInput, HexboardError
from hexboard.basics.progress import Cancelled, Progress, unwatched
from hexboard.basics.section import between
from hexboard.engine import Table
from hexboard.model.events import Event
from hexboard.playtest import runs
from hexboard.playtest.compare import Comparison
from hexboard.playtest.runs import Failure, Run
from hexboard.playtest.tally import Tally
from hexboard.playtest.versions import Version
from hexboard.playtest.workers import WorkerLost, in_workers

T = TypeVar("T")

MOST_RUNS = 10_000_000
MOST_JOBS = 60  # Windows can wait on few more pipes than this
read_runs = between(1, MOST_RUNS)
read_jobs = between(1, MOST_JOBS)


class Batch(Struct, frozen=True):
    """What to fight: the versions, the runs and the seed.

    Two versions are compared, unless they are a sweep's steps.
    """

    versions: Sequence[Version]
    runs: int
    seed: int
    swept: str = ""  # the name of the number

    def seed_of(self, number: int) -> int:
        """The seed of a run, counted from 1. Neighbouring batches share none, and odd and even seeds alternate."""
        scattered = int.from_bytes(blake2b(b"%d" % self.seed, digest_size=8).digest())
        return scattered % 400_000_000 * 2 + number - 1


class Results:
    def __init__(self, batch: Batch) -> None:
        self.batch = batch
        self.tallies = [Tally(version) for version in batch.versions]
        self.comparison = Comparison() if len(batch.versions) == 2 and not batch.swept else None

    def add(self, number: int, each_version: Sequence[Run | Failure]) -> None:
        for tally, run in zip(self.tallies, each_version, strict=True):
            tally.add(number, run)
        if self.comparison:
            self.comparison.add(*each_version)


def simulate(batch: Batch, jobs: int, progress: Progress = unwatched) -> Results:
    """Fight a batch, in this process if there are no jobs. Runs are added in order, so the jobs change no result.

    If it is cancelled once some runs are in, it gives the results of that smaller batch.
    """
    results, done = Results(batch), 0

    def tick() -> None:
        progress(f"{done:,} of {batch.runs:,} runs", done / batch.runs)

    with closing(_each(batch, partial(_run_all, batch), range(1, batch.runs + 1), jobs, tick)) as outcomes:
        try:
            for done, each_version in enumerate(outcomes, 1):
                results.add(done, each_version)
        except Cancelled:
            if not done:
                raise
            results.batch = replace(batch, runs=done)
    return results


def replay(batch: Batch, version: Version, number: int, jobs: int = 0, progress: Progress = unwatched) -> list[Event]:
    """All that leads from the position on the board to the end of one run."""
    tick = partial(progress, f"Fighting run {number:,} again", 0)
    [events] = _each(batch, partial(_events, batch, version), range(number, number + 1), jobs, tick)
    if isinstance(events, Failure):
        raise BadInput(f"run {number} (seed {batch.seed_of(number)}) fails: {events.error}")
    return [*version.events, *events]


def put_on(table: Table, number: int, events: Sequence[Event]) -> None:
    """Put one run on the board as a single step, so that Undo leads back to the position."""
    with table.gesture(f"Play test run {number}") as draft:
        draft.emit(*events)


def _each(
    batch: Batch, work: Callable[[int], T], numbers: range, jobs: int, tick: Callable[[], None]
) -> Generator[T, None, None]:
    if not jobs:
        for number in numbers:
            tick()
            yield work(number)
        return
    try:
        yield from in_workers(work, numbers, jobs, tick)
    except WorkerLost as lost:
        run = f"run {lost.task} (seed {batch.seed_of(lost.task)})"
        raise HexboardError(f"the process fighting {run} was killed, or ran out of memory") from None


def _run_all(batch: Batch, number: int) -> list[Run | Failure]:
    return [runs.run(version.start, batch.seed_of(number)) for version in batch.versions]


def _events(batch: Batch, version: Version, number: int) -> list[Event] | Failure:
    try:
        return runs.fight(version.start, batch.seed_of(number))[0].events
    except Exception as error:
        return Failure.of(error)
