"""Results that also keep who won each run, so that any versions can be set side by side afterwards."""

from hexboard.basics.progress import Progress
from hexboard.playtest.batch import Batch, Fought
from hexboard.playtest.results import Results
from hexboard.playtest.runs import Run
from hexboard.playtest.simulation import fill


class Scoreboard(Results):
    def __init__(self, batch: Batch) -> None:
        super().__init__(batch)
        self.winners: list[dict[int, str | None]] = [{} for _ in batch.versions]  # by run, but for those that failed

    @staticmethod
    def of(batch: Batch, jobs: int, progress: Progress) -> "Scoreboard":
        board = Scoreboard(batch)
        fill(board, jobs, progress)
        return board

    def add(self, fought: Fought) -> None:
        super().add(fought)
        for winners, run in zip(self.winners, fought.runs, strict=True):
            if isinstance(run, Run):
                winners[self.runs] = run.ending.winner
