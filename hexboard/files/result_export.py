"""Writing the results of a play test."""

import csv
import json
from collections.abc import Iterable, Sequence
from pathlib import Path

from hexboard.basics.atomic_files import replacing
from hexboard.files.importers.figures.roster_cells import guarded


def export_csv(columns: Sequence[str], rows: Iterable[Sequence[object]], path: Path) -> None:
    with replacing(path) as scratch, scratch.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
        writer.writerow(columns)
        writer.writerows([guarded(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)


def export_json(report: object, path: Path) -> None:
    with replacing(path) as scratch:
        scratch.write_text(json.dumps(report, indent=1) + "\n", encoding="utf-8")
