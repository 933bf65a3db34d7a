"""The recovery journal: one SQLite file for each fight, to which every change is added as it is made.

SQLite drops a write that a crash has torn. Its lock on the file says that a window has the fight, on any system, and
goes when that window's process does.
"""

import os
import secrets
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import islice
from pathlib import Path

import msgspec
from msgspec import Struct

from hexboard.basics.codec import encode
from hexboard.basics.errors import BadInput, within
from hexboard.basics.garbage import without_collecting
from hexboard.basics.places import state_folder
from hexboard.engine import History, Table
from hexboard.files.store.formats import FORMAT, read_commits
from hexboard.files.store.restore import Damaged, restore

_SUFFIX = ".journal"
_SET_UP = """
    PRAGMA locking_mode = EXCLUSIVE;
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = FULL;
    BEGIN EXCLUSIVE;
    CREATE TABLE IF NOT EXISTS commits (number INTEGER PRIMARY KEY, json BLOB);
    CREATE TABLE IF NOT EXISTS redo (parent INTEGER PRIMARY KEY, child INTEGER);
    CREATE TABLE IF NOT EXISTS pictures (name TEXT PRIMARY KEY, data BLOB);
    CREATE TABLE IF NOT EXISTS about (
        one INTEGER PRIMARY KEY, format, head, title TEXT, time REAL, saved_at BLOB, modified, aside
    );
    COMMIT;
"""


class Unsaved(Struct, frozen=True):
    """A fight whose journal no window has."""

    journal: Path
    title: str
    time: float
    saved_at: Path | None
    modified: bool  # since it was opened or saved
    aside: bool  # the GM went on to another fight, rather than closing the window or losing it


class Journal:
    def __init__(self, path: Path | None = None) -> None:
        """A new journal, or else an old one to `read` and go on with."""
        self.path = path or journal_folder() / f"{secrets.token_hex(8)}{_SUFFIX}"
        self._store: sqlite3.Connection | None = None
        self._commits = self._pictures = self._head = 0  # as far as they are written
        self._old: tuple[int, int] | None = None  # the format and length of a history that is not migrated on disk

    def keep(self, table: Table, saved_at: Path | None, *, modified: bool, aside: bool = False) -> None:
        """Add what is new. After a failure nothing is half written, and the next call makes up for it."""
        history = table.history
        title = table.encounter.settings.title or (saved_at.stem if saved_at else "Untitled")
        try:
            with self._writable() as store:
                version, length = self._old or (FORMAT, 0)
                # An older release can still read its journal, until the fight goes on.
                if self._old and length != len(history.commits):
                    version, self._commits = FORMAT, 0
                pictures = islice(table.pictures.items(), self._pictures, None)
                store.executemany("INSERT OR IGNORE INTO pictures VALUES (?, ?)", pictures)
                commits = enumerate(map(encode, history.commits[self._commits :]), self._commits)
                store.executemany("REPLACE INTO commits VALUES (?, ?)", commits)
                store.executemany("REPLACE INTO redo VALUES (?, ?)", self._new_redo(history))
                file = saved_at and os.fsencode(saved_at.absolute())
                about = (version, history.head, title, time.time(), file, modified, aside)
                store.execute("REPLACE INTO about VALUES (1, ?, ?, ?, ?, ?, ?, ?)", about)
        except (sqlite3.Error, OSError, UnicodeError) as error:
            raise BadInput(f"cannot be written: {getattr(error, 'strerror', error)}", str(self.path.parent)) from None
        self._commits, self._pictures, self._head = len(history.commits), len(table.pictures), history.head
        self._old = None if version == FORMAT else self._old

    def read(self) -> Table:
        with within(self.path), without_collecting():
            try:
                store = self._store = _connect(self.path)
                version, head = store.execute("SELECT format, head FROM about").fetchone()
                rows = store.execute("SELECT json FROM commits ORDER BY number")
                commits = read_commits(b"[%b]" % b",".join(json for (json,) in rows), version)
                redo = dict(store.execute("SELECT parent, child FROM redo"))
                table = restore(commits, head, redo, dict(store.execute("SELECT name, data FROM pictures")))
            except (sqlite3.Error, msgspec.MsgspecError, TypeError, ValueError) as error:
                raise BadInput("another window has this fight") if _is_taken(error) else Damaged(error) from None
        self._commits, self._old = len(commits), None if version == FORMAT else (version, len(commits))
        self._pictures, self._head = len(table.pictures), head
        return table

    def close(self) -> None:
        """Close the journal, and leave its file for a later window."""
        if self._store:
            self._store.close()
            self._store = None

    def discard(self) -> None:
        self.close()
        for ending in ("", "-wal"):
            with suppress(OSError):
                Path(f"{self.path}{ending}").unlink()

    def _writable(self) -> sqlite3.Connection:
        if self._store is None or not self.path.exists():  # someone may have emptied the folder
            self.close()
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._commits, self._pictures, self._old = 0, 0, None
            self._store = _connect(self.path, patience=1)
        return self._store

    def _new_redo(self, history: History) -> Iterator[tuple[int, int]]:
        """The parts of the redo path that may have changed: at new commits, and between the last head and this."""
        if not self._commits:
            yield from history.redo_path.items()
            return
        parents = [commit.parent for commit in history.commits[self._commits :]]
        ends = {self._head, history.head}
        while len(ends) > 1:
            ends.remove(later := max(ends))
            parents.append(parent := history.commits[later].parent or 0)
            ends.add(parent)
        yield from ((each, history.redo_path[each]) for each in parents if each in history.redo_path)


def journal_folder() -> Path:
    return state_folder() / "unsaved"


def survey() -> tuple[list[Unsaved], list[Path]]:
    """The fights that no window has, the latest first; and any journals that are past reading, now renamed."""
    fights, spoilt = [], []
    for path in journal_folder().glob(f"*{_SUFFIX}"):
        try:
            if fight := _about(path):
                fights.append(fight)
            else:
                Journal(path).discard()  # its window died before the first write
        except sqlite3.OperationalError:
            continue  # a window has it, or the disk is out of order for now
        except (sqlite3.Error, TypeError, ValueError):
            with suppress(OSError):
                spoilt.append(path.replace(path.with_suffix(".damaged")))
    return sorted(fights, key=lambda fight: fight.time, reverse=True), spoilt


def put_aside(fight: Unsaved) -> None:
    with suppress(sqlite3.Error), closing(_connect(fight.journal)) as store, store:
        store.execute("UPDATE about SET aside = 1")


def _about(path: Path) -> Unsaved | None:
    with closing(_connect(path)) as store:
        row = store.execute("SELECT title, time, saved_at, modified, aside FROM about").fetchone()
    if row is None:
        return None
    title, moment, file, modified, aside = row
    return Unsaved(path, str(title), float(moment), file and Path(os.fsdecode(file)), bool(modified), bool(aside))


def _connect(path: Path, patience: float = 0) -> sqlite3.Connection:
    """Open a journal and lock it until the connection closes."""
    store = sqlite3.connect(path, timeout=patience)
    try:
        store.executescript(_SET_UP)
    except BaseException:
        store.close()
        raise
    return store


def _is_taken(error: Exception) -> bool:
    return getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY
