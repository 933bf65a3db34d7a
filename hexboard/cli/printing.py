"""`print`."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction
from pathlib import Path
from typing import Annotated

import typer

from hexboard.basics.errors import BadInput, within
from hexboard.basics.progress import Progress, unwatched
from hexboard.cli.common import AsJson, Decimal, Encoding, File, Square, open_file, print_json, seconds, warn
from hexboard.cli.window import needing_qt
from hexboard.engine import Table, play_out
from hexboard.render.paper.wishes import (
    Kind,
    Wishes,
    check_destination,
    read_area,
    read_hex_size,
    read_kind,
    read_paper,
)


def print_file(
    file: File,
    output: Annotated[Path, typer.Option("-o", "--output", metavar="OUT", help="A .pdf, .png or .svg to write.")],
    sheet: Annotated[str, typer.Option(metavar="KIND", help=f"One of {', '.join(Kind)}.")] = Kind.SNAPSHOT.value,
    hex_size: Annotated[
        str | None, typer.Option("--hex", metavar="SIZE", help="True scale, for a map or tokens: 1in, 25mm.")
    ] = None,
    paper: Annotated[str, typer.Option(metavar="NAME", help="a4, letter, a3 or tabloid.")] = "a4",
    area: Annotated[str | None, typer.Option(metavar="C,R:C,R", help="Two opposite corners of a part.")] = None,
    at: Annotated[str | None, typer.Option(metavar="SECONDS", help="The instant to show.")] = None,
    player: Annotated[bool, typer.Option("--player", help="Only what the players know.")] = False,
    grey: Annotated[bool, typer.Option("--grey", "--gray", help="Save ink.")] = False,
    figures: Annotated[bool, typer.Option(help="Show the figures on a map.")] = True,
    routes: Annotated[bool, typer.Option("--routes", help="Show planned routes and their costs.")] = False,
    timeline: Annotated[bool, typer.Option("--timeline", help="Put the timeline under a snapshot.")] = False,
    blank: Annotated[bool, typer.Option("--blank", help="A Timesheet or extensions to fill in by hand.")] = False,
    square: Square = None,
    decimal: Decimal = None,
    encoding: Encoding = None,
    as_json: AsJson = False,
) -> None:
    """A snapshot, a map at true scale, or a sheet for the table."""
    with within("--sheet"):
        kind = read_kind(sheet)
    with within("--hex"):
        size = read_hex_size("1in" if hex_size is None else hex_size)
    with within("--paper"):
        stock = read_paper(paper)
    with within("--area"):
        part = None if area is None else read_area(area)
    kind = Kind.MAP if kind is Kind.SNAPSHOT and hex_size is not None else kind
    wishes = Wishes(kind, stock, size, part, seconds("--at", at), player, grey, figures, routes, timeline, blank)
    check_destination(output)
    table = open_file(file, square, decimal, encoding).table
    with needing_qt():
        from hexboard.render.artwork import picture_warnings
        from hexboard.render.paper.booklets import lay_out
        from hexboard.render.paper.output import export
    with _progress_bar() as progress:
        with within(file):
            _play_on(table, wishes.at, to_the_end=kind is Kind.STORYBOARD and not table.encounter.now)
            booklet = lay_out(table, wishes, progress)
        paths = export(booklet, output, progress)
    warn(file, picture_warnings(table.encounter.board, table.pictures))
    pages = len(booklet.pages)
    if as_json:
        print_json({"files": [str(path) for path in paths], "pages": pages})
    elif len(paths) > 1:
        print(f"Wrote {output} and {len(paths) - 1} more, ending with {paths[-1].name}")
    else:
        print(f"Wrote {output}" + f", {pages} pages" * (pages > 1))


def _play_on(table: Table, time: Fraction | None, *, to_the_end: bool) -> None:
    """Orders that have not been run yet are run as far as is asked for."""
    if to_the_end if time is None else time > table.encounter.now:
        with table.gesture("Play") as draft:
            play_out(draft, time)
    if time is not None and table.encounter.now < time:
        raise BadInput(f"the fight ends at {table.encounter.now}, before {time}", "--at")


@contextmanager
def _progress_bar() -> Iterator[Progress]:
    if not sys.stderr.isatty():
        yield unwatched
        return
    from rich.console import Console  # slow to import, and scripts never need it
    from rich.progress import Progress as Bar

    with Bar(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Laying out", total=1)
        yield lambda doing, share: bar.update(task, description=doing, completed=share)
