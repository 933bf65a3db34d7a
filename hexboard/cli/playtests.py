"""`simulate`."""

import sys
from pathlib import Path

import click

from hexboard import files
from hexboard.basics.errors import BadInput, one_of, shown, within
from hexboard.basics.section import between, whole
from hexboard.cli.common import PATH, file_argument, import_options, json_option, open_file, print_json, print_table
from hexboard.cli.progress import progress_bar
from hexboard.cli.window import needing_qt
from hexboard.files.result_export import export_csv
from hexboard.model.figures import Tactic
from hexboard.playtest import batch as batches
from hexboard.playtest import records, tables
from hexboard.playtest.batch import Batch, Results
from hexboard.playtest.sweep import read_values, sweep
from hexboard.playtest.tally import NOTABLE
from hexboard.playtest.versions import Version, as_it_stands
from hexboard.playtest.workers import cores
from hexboard.systems import load_rules


@click.command()
@file_argument
@click.option("--runs", metavar="N", default="1000", help="How many times to fight it. Else 1,000.")
@click.option("--seed", metavar="S", help="Else the file's own.")
@click.option("--jobs", metavar="J", help="Processes. Else one for each core.")
@click.option("--rules", metavar="R", help="A name or a rule file. Else the file's own.")
@click.option("--against", metavar="R", help="Other rules, on the same seeds.")
@click.option("--sweep", "swept", metavar="NUMBER=RANGE", help="Such as actions.attack.ap=8:12 or Thrax.skill=10:16:2.")
@click.option("--tactic", metavar="WHO=TACTIC", multiple=True, help=f"For a side or figure: {', '.join(Tactic)}.")
@click.option("--csv", metavar="OUT.csv", type=PATH, help="Write the tables.")
@click.option("--plot", metavar="OUT.png", type=PATH, help="Draw the plots.")
@click.option("--save", metavar="OUT.hexboard", type=PATH, help="Save one run with its history.")
@click.option("--run", metavar="WHICH", default="1", help=f"The run to save: a number, {', '.join(NOTABLE)}.")
@import_options
@json_option
def simulate(
    file: Path,
    runs: str,
    seed: str | None,
    jobs: str | None,
    rules: str | None,
    against: str | None,
    swept: str | None,
    tactic: tuple[str, ...],
    csv: Path | None,
    plot: Path | None,
    save: Path | None,
    run: str,
    as_json: bool,
    **importing: str | None,
) -> None:
    """Bots fight it out many times."""
    with within("--runs"):
        count = batches.read_runs(runs)
    with within("--jobs"):
        workers = min(cores(), batches.MOST_JOBS) if jobs is None else batches.read_jobs(jobs)
    with within("--run"):
        which = one_of("run", run, NOTABLE) if run.isalpha() else between(1, count)(run)
    with within("--tactic"):
        tactics = dict(_halves(each, "Raiders=cautious") for each in tactic)
    _check_destinations(csv, plot, save)
    table = open_file(file, **importing).table
    with within("--seed"):
        first_seed = table.encounter.settings.seed if seed is None else whole(seed)
    with within(file):
        versions, number = _versions(as_it_stands(table.encounter, tactics), rules, against, swept)
    batch = Batch(versions, count, first_seed, number)
    with progress_bar() as progress:
        results = batches.simulate(batch, workers if workers > 1 else 0, progress)
    if as_json:
        print_json(records.report(results))
    else:
        _print(results)
    for failure in tables.failures(results):
        print(f"hexboard: {failure}", file=sys.stderr)
    if csv:
        export_csv(records.COLUMNS, records.rows(results), csv)
    if plot:
        with needing_qt():
            from hexboard.render.plots.results import export_plots
        export_plots(results, plot)
    if save:
        chosen = which if isinstance(which, int) else results.tallies[0].notable.get(which)
        if chosen is None:
            raise BadInput(f"this batch has no {which}", "--run")
        batches.put_on(table, chosen, batches.replay(batch, versions[0], chosen))
        files.save(table, save)
    if any(tally.failed for tally in results.tallies):
        sys.exit(3)


def _check_destinations(csv: Path | None, plot: Path | None, save: Path | None) -> None:
    """A slip is better caught before a long batch than after it."""
    for path, suffix in ((csv, ".csv"), (plot, ".png"), (save, files.SUFFIX)):
        if path and path.suffix.lower() != suffix:
            raise BadInput(f"the name must end in {suffix}", str(path))
        if path and not path.parent.is_dir():
            raise BadInput("cannot be written: there is no such folder", str(path))


def _versions(own: Version, rules: str | None, against: str | None, swept: str | None) -> tuple[list[Version], str]:
    """And the name of the number that is swept, if one is."""
    with within("--rules"):
        first = own if rules is None else own.under(load_rules(rules))
    if swept is not None:
        with within("--sweep"):
            if against is not None:
                raise BadInput("cannot be used with --against")
            number, values = _halves(swept, "actions.attack.ap=8:12")
            return sweep(first, number, read_values(values)), number
    with within("--against"):
        return [first] if against is None else [first, own.under(load_rules(against))], ""


def _halves(written: str, example: str) -> tuple[str, str]:
    name, _, value = written.rpartition("=")
    if not name:
        raise BadInput(f"{shown(written)} is not of the form {example}")
    return name.strip(), value.strip()


def _print(results: Results) -> None:
    print(tables.headline(results))
    for grid in tables.grids(results):
        if grid.rows:
            print()
            print_table(grid.headings, grid.rows)
    print()
    for note in tables.notes(results):
        print(note)
    if notable := results.tallies[0].notable:
        print("Runs worth a look: " + ", ".join(f"{number} ({name})" for name, number in notable.items()))
