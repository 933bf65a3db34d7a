"""Results for programs: the JSON of `simulate`, and rows for a spreadsheet."""

import math
from collections.abc import Callable, Iterator
from itertools import chain
from typing import Any

from hexboard.bots.whole_fight import Draw
from hexboard.playtest import other_system
from hexboard.playtest.compare import Comparison
from hexboard.playtest.measures import LENGTH, Kind, Measure
from hexboard.playtest.results import Results
from hexboard.playtest.statistics import Estimate
from hexboard.playtest.tables import (
    NOT_COMPARABLE,
    estimate_of,
    figure_names,
    is_comparable,
    label_of,
    sections,
    sides,
)
from hexboard.playtest.tally import Tally
from hexboard.systems import declaration_of

Json = dict[str, Any]
COLUMNS = ("version", "runs", "measure", "subject", "action", "mean", "low", "high", "verdict")


def as_json(results: Results) -> Json:
    """The JSON of `simulate`. The first version's figures are at its top level."""
    batch = results.batch
    steps = [_of_step(results, index) for index in range(len(batch.versions))]
    top = steps[0] | {"unused": results.unused()}
    if not batch.swept:
        return top
    named = [{"value": version.value, **step} for version, step in zip(batch.versions, steps, strict=True)]
    return top | {"sweep": {"number": batch.swept, "steps": named}}


def rows(results: Results) -> Iterator[tuple[object, ...]]:
    """The rows of the results for a spreadsheet, to go under `COLUMNS`."""
    for tally in results.tallies:
        for measure in _measures(results):
            yield (
                label_of(results, tally),
                tally.runs,
                *map(str, measure),
                *numbers(estimate_of(tally, measure)).values(),
                "",
            )
    for version, comparison in zip(results.batch.versions, results.comparisons, strict=False):
        label = f"difference at {version.value}" if results.batch.swept else "difference"
        for measure in _comparable(results):
            yield label, comparison.pairs, *map(str, measure), *_difference(comparison, measure).values()


def numbers(estimate: Estimate | None) -> Json:
    values = estimate or (math.nan,) * 3
    return {key: round(x, 6) if math.isfinite(x) else None for key, x in zip(Estimate._fields, values, strict=True)}


def failures(results: Results, tally: Tally) -> list[Json]:
    return [{"run": n, "seed": results.batch.seed_of(n), "error": error} for n, error in tally.failures.items()]


def _of_step(results: Results, index: int) -> Json:
    unused = {"unused": results.unused(index)}
    step = _of_version(results, results.tallies[index]) | unused
    if not results.comparisons:
        return step
    comparison, other = results.comparisons[index], results.tallies[index + len(results.comparisons)]
    differences = _nested(_comparable(results), lambda measure: _difference(comparison, measure))
    if not is_comparable(results, LENGTH):
        differences[Kind.LENGTH.value] = numbers(None) | {"verdict": NOT_COMPARABLE}
    return step | {"against": _of_version(results, other) | unused, "differences": differences}


def _of_version(results: Results, tally: Tally) -> Json:
    batch, start, camps = results.batch, tally.version.start, sides(results)
    fallen = sorted((start.board.layout.place(at), side, count) for (side, at), count in tally.fallen.items())

    def totals(kind: Kind, subjects: list[str]) -> dict[str, int]:
        return {subject: int(tally.total(Measure(kind, subject))) for subject in subjects}

    return {
        "runs": results.runs,
        "wins": tally.wins,
        "draws": tally.draws.total(),
        "mean_length": numbers(tally.estimate(LENGTH))["mean"],
        "seed": batch.seed,
        "rules": start.rules.name,
        "time_unit": declaration_of(start).time_unit,
        "deaths": totals(Kind.DEATH, figure_names([tally])),
        "any_death": totals(Kind.ANY_DEATH, camps),
        "wipes": totals(Kind.WIPE, camps),
        "used": {camp: dict(tally.counts(Kind.USED, camp).most_common()) for camp in camps},
        "moves": {camp: dict(tally.counts(Kind.MOVES, camp).most_common()) for camp in camps},
        "defaulted": other_system.defaulted(tally.version),
        "ignored": other_system.ignored(tally.version),
        "draw_reasons": {draw.value: tally.draws[draw] for draw in Draw if draw is not Draw.DICE_OFF},
        "failed": tally.failed,
        "failures": failures(results, tally),
        "notable": {name: {"run": n, "seed": batch.seed_of(n)} for name, n in tally.notable.items()},
        "estimates": _nested(_measures(results), lambda measure: numbers(estimate_of(tally, measure))),
        "fallen": [{"at": list(place), "side": side, "count": count} for place, side, count in fallen],
    }


def _difference(comparison: Comparison, measure: Measure) -> Json:
    return numbers(comparison.difference(measure)) | {"verdict": comparison.verdict(measure)}


def _measures(results: Results) -> list[Measure]:
    return list(chain(*sections(results).values()))


def _comparable(results: Results) -> list[Measure]:
    return [measure for measure in _measures(results) if is_comparable(results, measure)]


def _nested(measures: list[Measure], value_of: Callable[[Measure], Json]) -> Json:
    """By kind, then by subject and action where a measure has them."""
    tree: Json = {kind.value: {} for kind in Kind}
    for measure in measures:
        branch = tree
        for key in filter(None, measure):
            branch = branch.setdefault(key, {})
        branch.update(value_of(measure))
    return tree
