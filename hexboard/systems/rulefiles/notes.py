"""The comments in a bundled rule file, which are the explanations of its rules."""

import tomllib
from functools import cache

from hexboard.systems.rulefiles.tables import Place, RuleTable, bundled_files


@cache
def notes_on(system: str) -> dict[Place, str]:
    return read_notes("\n".join(path.read_text(encoding="utf-8") for path in bundled_files(system)))


def read_notes(text: str) -> dict[Place, str]:
    """A table or key is explained by the comments just above it and beside it."""
    notes: dict[Place, str] = {}
    heading: Place = ()
    comments: list[str] = []
    statement = ""
    for line in map(str.strip, text.splitlines()):
        if not statement and (not line or line.startswith("#")):
            comments = [*comments, line.lstrip("# ")] if line else []
            continue
        statement += f"\n{line}"
        if (parsed := _parse(statement)) is None:  # a list that goes on
            continue
        comments.append(_comment_after(statement))
        if statement.lstrip().startswith("["):
            place = heading = _only_path(parsed)
        else:
            place = (*heading, next(iter(parsed)))
        notes[place] = " ".join(filter(None, comments))
        statement, comments = "", []
    return {place: note for place, note in notes.items() if note}


def _comment_after(statement: str) -> str:
    """A # starts the comment if all before it is whole, and so it is not in quotes."""
    marks = (index for index, character in enumerate(statement) if character == "#")
    return next((statement[index + 1 :].strip() for index in marks if _parse(statement[:index]) is not None), "")


def _parse(text: str) -> RuleTable | None:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        return None


def _only_path(table: object) -> Place:
    if not isinstance(table, dict) or not table:
        return ()
    key, inner = next(iter(table.items()))
    return (key, *_only_path(inner))
