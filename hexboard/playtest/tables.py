"""Results for people: tables of text, for the terminal and the window alike."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from hexboard.bots.camps import camps
from hexboard.playtest.batch import Results
from hexboard.playtest.compare import SAME
from hexboard.playtest.runs import LENGTH, Kind, Measure
from hexboard.playtest.statistics import Estimate
from hexboard.playtest.tally import Tally
from hexboard.systems import declaration_of

OF_A_FIGURE = (Kind.SURVIVAL, Kind.INJURY, Kind.FATIGUE)
_NAMES = {
    Kind.WINS: "Wins: {subject}",
    Kind.DRAWS: "Draws",
    Kind.LENGTH: "Length ({time})",
    Kind.BLOWS: "Blows struck",
    Kind.LATE: "Defences too late",
    Kind.SURVIVAL: "{subject}: left standing",
    Kind.INJURY: "{subject}: injury",
    Kind.FATIGUE: "{subject}: Fatigue",
    Kind.POINTS: "{subject}: {action}",
}


class Grid(NamedTuple):
    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]


def outcomes(results: Results) -> list[Measure]:
    return [*(Measure(Kind.WINS, camp) for camp in camps(results.batch.versions[0].start)), Measure(Kind.DRAWS)]


def sections(results: Results) -> dict[str, list[Measure]]:
    """Every measure, in the order in which it is shown."""
    start = results.batch.versions[0].start
    spent = {measure for tally in results.tallies for measure in tally.sums if measure.kind is Kind.POINTS}
    dearest = sorted(spent, key=lambda each: (each.subject, -results.tallies[0].total(each), each.action))
    return {
        "Outcome": [*outcomes(results), LENGTH, Measure(Kind.BLOWS), Measure(Kind.LATE)],
        "Figures": [Measure(kind, figure.name) for figure in start.figures.values() for kind in OF_A_FIGURE],
        "Points spent": dearest,
    }


def is_comparable(results: Results, measure: Measure) -> bool:
    """Whether a measure means the same in both versions. One system's points are not another's."""
    return measure.kind is not Kind.POINTS or len({each.start.rules.system for each in results.batch.versions}) == 1


def name_of(results: Results, measure: Measure) -> str:
    time = _joined(declaration_of(version.start).time_unit for version in results.batch.versions)
    return _NAMES[measure.kind].format(
        subject=measure.subject, action=measure.action[:1].upper() + measure.action[1:], time=time
    )


def label_of(results: Results, tally: Tally) -> str:
    swept = results.batch.swept
    return f"{swept} = {tally.version.label}" if swept else tally.version.label


def headline(results: Results) -> str:
    batch, labels = results.batch, [version.label for version in results.batch.versions]
    what = f"for each value of {batch.swept}" if batch.swept else f"under {' and '.join(labels)}"
    return f"{batch.runs:,} run{'s' * (batch.runs > 1)} {what}, seed {batch.seed}. Brackets hold 95% intervals."


def grids(results: Results) -> list[Grid]:
    headings = [version.label for version in results.batch.versions]
    headings += ["Difference", "Verdict"] if results.comparison else []
    return [
        Grid(title, [title, *headings], [list(_row(results, measure)) for measure in measures])
        for title, measures in sections(results).items()
    ]


def notes(results: Results) -> Iterator[str]:
    for tally in results.tallies:
        for draw, count in tally.draws.most_common():
            yield f"{label_of(results, tally)}: {count:,} drawn, as {draw.reason}"


def failures(results: Results) -> Iterator[str]:
    for tally in results.tallies:
        label = label_of(results, tally)
        if tally.failed:
            yield f"{label}: {tally.failed:,} of {results.batch.runs:,} runs failed, and are left out of every figure"
        for number, error in list(tally.failures.items())[:5]:
            yield f"{label}: run {number} (seed {results.batch.seed_of(number)}) failed: {error}"


def written(measure: Measure, estimate: Estimate | None, sign: str = "") -> str:
    if estimate is None:
        return "–"
    mean, low, high = (f"{100 * x:{sign}.1f}" if measure.is_share else f"{x:{sign}.2f}" for x in estimate)
    interval = f" ({low} to {high})" if math.isfinite(estimate.high) else ""
    return f"{mean}{'%' * measure.is_share}{interval}".replace("-", "−")


def _row(results: Results, measure: Measure) -> Iterator[str]:
    yield name_of(results, measure)
    yield from (written(measure, tally.estimate(measure)) for tally in results.tallies)
    if comparison := results.comparison:
        verdict = comparison.verdict(measure) if is_comparable(results, measure) else "not comparable"
        yield "–" if verdict in (SAME, "not comparable") else written(measure, comparison.difference(measure), "+")
        yield verdict


def _joined(words: Iterable[str]) -> str:
    return " or ".join(dict.fromkeys(words))
