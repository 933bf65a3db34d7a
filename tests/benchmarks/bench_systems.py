"""The drag of `bench_routes` under each rule system, against the same drag under the default one."""

import statistics

from hexboard.systems import DEFAULT_RULES, SYSTEMS
from tests.benchmarks.bench_routes import course, drag, lone_figure
from tests.benchmarks.measure import Result


def run():
    board, start, goal, _ = course()
    samples = {rules: [] for rules in SYSTEMS}
    for _ in range(5):
        for rules, times in samples.items():
            times.append(drag(lone_figure(board, start, rules), start, goal))
    baseline = statistics.median(samples.pop(DEFAULT_RULES))
    for rules, times in samples.items():
        yield Result(f"a pointer move under {rules}", statistics.median(times), baseline, at_most_times=2)
