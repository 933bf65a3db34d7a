"""A look through a workbook before its reader is let at it.

The reader makes room for every cell between a sheet's corners, and gives an error or an unworked formula as empty.
"""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from xml.etree.ElementTree import Element, ParseError

from defusedxml.ElementTree import iterparse

from hexboard.basics import limits
from hexboard.basics.errors import BadInput
from hexboard.files.importers.source import Source

_MOST_CELLS = 2_000_000
_REFERENCE = re.compile(r"\$?([A-Za-z]{1,9})\$?(\d{1,12})")


def survey(source: Source) -> None:
    try:
        with zipfile.ZipFile(io.BytesIO(source.data)) as archive:
            source.unpack(sum(part.file_size for part in archive.infolist()))
            names = archive.namelist()
            if "content.xml" not in names and not any(name.lower().endswith("workbook.xml") for name in names):
                raise BadInput("this is a ZIP archive, and no workbook; unpack it, and open the files in it")
            for done, name in enumerate(names):
                source.progress("Reading the workbook", done / len(names))
                if name.lower().endswith(".xml"):
                    with archive.open(name) as part:
                        ends = (element for _, element in iterparse(part))
                        (_survey_ods if name == "content.xml" else _survey_xlsx)(ends, source)
    except (zipfile.BadZipFile, zlib.error, ParseError, ValueError, LookupError, EOFError, RuntimeError):
        raise BadInput("this workbook is cut off or damaged") from None


def _survey_xlsx(ends: Iterator[Element], source: Source) -> None:
    row, rows, columns = 0, 0, 0
    for element in ends:
        if _plain(element.tag) != "row":
            continue
        row, column = int(element.get("r", row + 1)), 0
        for cell in element:
            found = _REFERENCE.fullmatch(cell.get("r", ""))
            column = _column_number(found[1]) if found else column + 1
            parts = {_plain(part.tag): part.text or "" for part in cell}
            if parts:
                rows, columns = max(rows, int(found[2]) if found else row), max(columns, column)
            if cell.get("t") == "e":
                source.warn(f"Cell {cell.get('r', '')} holds {parts.get('v', '')[:20]}, so it is read as empty")
            elif "f" in parts and not parts.get("v") and cell.get("t") != "str":
                source.warn(f"Cell {cell.get('r', '')} holds a formula with no saved value, so it is read as empty")
        _check_size(rows, columns)
        element.clear()


def _survey_ods(ends: Iterator[Element], source: Source) -> None:
    row, rows, columns = 0, 0, 0
    for element in ends:
        if _plain(element.tag) == "table":
            row, rows, columns = 0, 0, 0
        elif _plain(element.tag) == "table-row":
            row += int(_attributes(element).get("number-rows-repeated", 1))
            column = 0
            for cell in element:
                about = _attributes(cell)
                column += int(about.get("number-columns-repeated", 1))
                if "value-type" in about or "formula" in about:
                    rows, columns = row, max(columns, column)
                if about.get("value-type") == "error" or ("formula" in about and "value-type" not in about):
                    source.warn(f"Row {row}, column {column} holds a formula with no value, so it is read as empty")
            _check_size(rows, columns)
            element.clear()


def _check_size(rows: int, columns: int) -> None:
    limits.at_most(rows * columns, _MOST_CELLS, f"cells, in {rows:,} rows and {columns:,} columns,")


def _column_number(letters: str) -> int:
    number = 0
    for letter in letters.upper():
        number = 26 * number + ord(letter) - ord("A") + 1
    return number


def _attributes(element: Element) -> dict[str, str]:
    return {_plain(name): value for name, value in element.attrib.items()}


def _plain(tag: str) -> str:
    return tag.rpartition("}")[2]
