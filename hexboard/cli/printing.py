"""`print`."""

from pathlib import Path
from typing import Annotated

import typer

from hexboard.basics.errors import BadInput
from hexboard.cli.common import AsJson, File, Square, open_file, print_json, seconds, warn
from hexboard.cli.window import needing_qt
from hexboard.engine import play_out


def print_file(
    file: File,
    output: Annotated[Path, typer.Option("-o", "--output", metavar="OUT.png", help="The picture to write.")],
    at: Annotated[str | None, typer.Option(metavar="SECONDS", help="The instant to show.")] = None,
    square: Square = None,
    as_json: AsJson = False,
) -> None:
    """A snapshot of the map."""
    if output.suffix.lower() != ".png":
        raise BadInput("the name must end in .png", str(output))
    time, table = seconds("--at", at), open_file(file, square).table
    if time is not None and time > table.encounter.now:
        with table.gesture("Play") as draft:
            play_out(draft, time)
        if table.encounter.now < time:
            raise BadInput(f"the fight ends at {table.encounter.now}, before {time}", str(file), "--at")
    with needing_qt():
        from hexboard.render.artwork import picture_warnings
        from hexboard.render.snapshot import write_png
    write_png(table.encounter if time is None else table.history.at(time), table.pictures, output)
    warn(file, picture_warnings(table.encounter.board, table.pictures))
    if as_json:
        print_json({"files": [str(output)], "pages": 1})
    else:
        print(f"Wrote {output}")
