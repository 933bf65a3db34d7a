"""The `.hexboard` file: a zip of the history as JSON, and pictures named by their hash."""

import io
import zipfile
import zlib
from pathlib import Path

import msgspec
from msgspec import Struct

from hexboard.basics import limits
from hexboard.basics.codec import decode, encode
from hexboard.basics.errors import BadInput, shown
from hexboard.basics.writing import replacing
from hexboard.engine import Commit, History, Table
from hexboard.systems import SYSTEMS, declaration_of

SUFFIX = ".hexboard"
FORMAT = 1
_MANIFEST, _HISTORY, _PICTURES = "hexboard.json", "history.json", "pictures/"
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, NotImplementedError, RuntimeError, msgspec.MsgspecError)


class _Version(Struct):
    format: int


class _Manifest(Struct):
    format: int
    head: int
    redo: dict[int, int]


def looks_saved(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def save(table: Table, path: Path) -> None:
    history = table.history
    with replacing(path) as scratch, zipfile.ZipFile(scratch, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive:
        archive.writestr(_MANIFEST, encode(_Manifest(FORMAT, history.head, history.redo_path)))
        archive.writestr(_HISTORY, encode(history.commits))
        for name, picture in table.pictures.items():
            archive.writestr(_PICTURES + name, picture, zipfile.ZIP_STORED)


def read_save(data: bytes) -> Table:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return _read(archive)
    except (*_DAMAGE, LookupError, ValueError, ArithmeticError) as error:
        raise BadInput(f"this saved encounter is cut off or damaged ({str(error)[:120]})") from None


def _read(archive: zipfile.ZipFile) -> Table:
    if sum(member.file_size for member in archive.infolist()) > limits.FILE_BYTES:
        raise BadInput(f"it unpacks to more than the limit of {limits.FILE_BYTES // 10**6} MB")
    names = archive.namelist()
    if _MANIFEST not in names:
        raise BadInput("this is a zip file, but not a saved encounter")
    about = archive.read(_MANIFEST)
    if (version := decode(about, _Version).format) > FORMAT:
        raise BadInput(f"it was saved in format {version} by a newer Hexboard; this one reads up to format {FORMAT}")
    manifest, commits = decode(about, _Manifest), decode(archive.read(_HISTORY), list[Commit])
    _check_tree(commits, manifest)
    pictures = {name.removeprefix(_PICTURES): archive.read(name) for name in names if name.startswith(_PICTURES)}
    table = Table(History(commits, manifest.head, manifest.redo), pictures)
    encounter = table.encounter
    if encounter.rules.system not in SYSTEMS:
        raise BadInput(f"it uses the rule system {shown(encounter.rules.system)}, which this Hexboard lacks")
    declaration_of(encounter)
    limits.at_most(max(encounter.board.columns, encounter.board.rows), limits.MAP_SIDE, "hexes a side")
    limits.at_most(len(encounter.figures), limits.FIGURES, "figures")
    return table


def _check_tree(commits: list[Commit], manifest: _Manifest) -> None:
    parents = [commit.parent for commit in commits]
    ordered = all(parent is not None and 0 <= parent < child for child, parent in enumerate(parents) if child)
    redoable = all(parents[child] == parent for parent, child in manifest.redo.items())
    if parents[0] is not None or not ordered or not redoable or not 0 <= manifest.head < len(commits):
        raise ValueError("its history is out of order")
