"""The comments in a bundled rule file, which are the explanations of its rules."""

from collections.abc import Iterator
from functools import cache

import tomlkit
from tomlkit.container import Container
from tomlkit.items import Comment, Item, Table, Whitespace

from hexboard.systems.rulefiles.tables import Place, bundled_files


@cache
def notes_on(system: str) -> dict[Place, str]:
    return read_notes("\n".join(path.read_text(encoding="utf-8") for path in bundled_files(system)))


def read_notes(text: str) -> dict[Place, str]:
    """A table or key is explained by the comments just above it and beside it."""
    notes: dict[Place, str] = {}
    comments: list[str] = []
    for place, item in _in_order(tomlkit.parse(text), ()):
        if isinstance(item, Whitespace):
            comments = []
            continue
        if item.trivia.comment:
            comments.append(item.trivia.comment.lstrip("# ").strip())
        if comments and not isinstance(item, Comment):
            notes[place], comments = " ".join(comments), []
    return notes


def _in_order(container: Container, above: Place) -> Iterator[tuple[Place, Item]]:
    """Each heading, key, comment and blank line, as they stand in the file."""
    for key, item in container.body:
        place = above if key is None else (*above, key.key)
        if not (isinstance(item, Table) and item.is_super_table()):
            yield place, item
        if isinstance(item, Table):
            yield from _in_order(item.value, place)
