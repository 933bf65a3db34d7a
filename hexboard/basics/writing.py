"""Writing a file so that a failure leaves no half file and spares the old one."""

import os
import secrets
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from hexboard.basics.errors import BadInput

_UNFINISHED = ".hexboard-unfinished-"
_ABANDONED = 3600  # seconds


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Gives an empty file to fill, which takes the place of `path` only if all goes well."""
    target = Path(os.path.realpath(path))
    scratch = target.parent / f"{_UNFINISHED}{secrets.token_hex(6)}{target.suffix}"
    try:
        if target.exists() and not target.is_file():
            raise BadInput("cannot be written: it is a folder, or not a plain file", str(path))
        if target.exists() and not os.access(target, os.W_OK):
            raise BadInput("cannot be written: it is read-only", str(path))
        scratch.touch(exist_ok=False)
        yield scratch
        with scratch.open("rb+") as written:
            os.fsync(written.fileno())
        if target.exists():
            shutil.copymode(target, scratch)
        scratch.replace(target)
        _sync_folder(target.parent)
    except OSError as error:
        raise BadInput(f"cannot be written: {error.strerror or error}", str(path)) from None
    finally:
        with suppress(OSError):
            scratch.unlink()


def sweep_unfinished(folder: Path) -> None:
    """Remove the half files that a crash has left."""
    with suppress(OSError):
        for scratch in folder.glob(f"{_UNFINISHED}*"):
            if scratch.stat().st_mtime < time.time() - _ABANDONED:
                scratch.unlink()


def _sync_folder(folder: Path) -> None:
    """So that the new name outlasts a power cut. Windows has no way to ask for this."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
