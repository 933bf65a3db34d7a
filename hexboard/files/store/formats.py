"""The versions of a stored history, in a save or a journal."""

from collections.abc import Callable
from typing import Any

from hexboard.basics.codec import decode, encode
from hexboard.basics.errors import BadInput
from hexboard.bots import memory  # noqa: F401 - importing it registers the marks of bots
from hexboard.engine import Commit
from hexboard.files.store import format_1

FORMAT = 2
RawCommits = list[dict[str, Any]]

# By the format that each reads, giving the next. They work on raw JSON, since old records have no classes left.
# A format that only adds events or fields migrates with `list`, and older releases then refuse it by name.
MIGRATIONS: dict[int, Callable[[RawCommits], RawCommits]] = {1: format_1.migrate_commits}


def refuse_newer(version: int) -> None:
    if version > FORMAT:
        raise BadInput(f"it was saved in format {version} by a newer Hexboard; this one reads up to format {FORMAT}")


def read_commits(history: bytes, version: int) -> list[Commit]:
    refuse_newer(version)
    if version < FORMAT:
        if version not in MIGRATIONS:
            raise ValueError(f"there is no format {version}")
        return read_commits(encode(MIGRATIONS[version](decode(history, RawCommits))), version + 1)
    return decode(history, list[Commit])
