"""Results for programs: the JSON of `simulate`, and rows for a spreadsheet."""

import math
from collections.abc import Callable, Iterator
from itertools import chain
from typing import Any

from hexboard.bots.whole_fight import Draw
from hexboard.playtest.batch import Results
from hexboard.playtest.compare import Comparison
from hexboard.playtest.runs import LENGTH, Kind, Measure
from hexboard.playtest.statistics import Estimate
from hexboard.playtest.tables import is_comparable, label_of, sections
from hexboard.playtest.tally import Tally
from hexboard.systems import declaration_of

Json = dict[str, Any]
COLUMNS = ("version", "runs", "measure", "subject", "action", "mean", "low", "high", "verdict")


def report(results: Results) -> Json:
    """The JSON of `simulate`. The first version's figures are at its top level."""
    first, *others = each = [_of_version(results, tally) for tally in results.tallies]
    if results.batch.swept:
        steps = [{"value": version.label, **step} for version, step in zip(results.batch.versions, each, strict=True)]
        return first | {"sweep": {"number": results.batch.swept, "steps": steps}}
    if comparison := results.comparison:
        differences = _nested(
            _comparable(results),
            lambda measure: _numbers(comparison.difference(measure)) | {"verdict": comparison.verdict(measure)},
        )
        return first | {"against": others[0], "differences": differences}
    return first


def rows(results: Results) -> Iterator[tuple[object, ...]]:
    """The rows of the results for a spreadsheet, to go under `COLUMNS`."""
    for tally in results.tallies:
        for measure in _measures(results):
            numbers = _numbers(tally.estimate(measure)).values()
            yield label_of(results, tally), tally.runs, *map(str, measure), *numbers, ""
    if results.comparison:
        yield from _difference_rows(results, results.comparison)


def _difference_rows(results: Results, comparison: Comparison) -> Iterator[tuple[object, ...]]:
    for measure in _comparable(results):
        numbers = _numbers(comparison.difference(measure)).values()
        yield "difference", comparison.pairs, *map(str, measure), *numbers, comparison.verdict(measure)


def _of_version(results: Results, tally: Tally) -> Json:
    batch, start = results.batch, tally.version.start
    fallen = sorted((start.board.layout.place(at), side, count) for (side, at), count in tally.fallen.items())
    return {
        "runs": batch.runs,
        "wins": tally.wins,
        "draws": tally.draws.total(),
        "mean_length": _numbers(tally.estimate(LENGTH))["mean"],
        "seed": batch.seed,
        "rules": start.rules.name,
        "time_unit": declaration_of(start).time_unit,
        "draw_reasons": {draw.value: tally.draws[draw] for draw in Draw if draw is not Draw.DICE_OFF},
        "failed": tally.failed,
        "failures": [{"run": n, "seed": batch.seed_of(n), "error": error} for n, error in tally.failures.items()],
        "notable": {name: {"run": n, "seed": batch.seed_of(n)} for name, n in tally.notable.items()},
        "estimates": _nested(_measures(results), lambda measure: _numbers(tally.estimate(measure))),
        "fallen": [{"at": list(place), "side": side, "count": count} for place, side, count in fallen],
    }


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


def _numbers(estimate: Estimate | None) -> Json:
    values = estimate or (math.nan,) * 3
    return {key: round(x, 6) if math.isfinite(x) else None for key, x in zip(Estimate._fields, values, strict=True)}
