"""Writing a file so that a failure leaves no half file and spares the old one."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from hexboard.basics.errors import BadInput


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Gives an empty file to fill, which takes the place of `path` only if all goes well."""
    target = Path(os.path.realpath(path))
    scratch = target.parent / f".{secrets.token_hex(6)}{target.suffix}"
    try:
        if target.exists() and not target.is_file():
            raise BadInput("cannot be written: it is a folder, or not a plain file", str(path))
        scratch.touch(exist_ok=False)
        yield scratch
        with scratch.open("rb+") as written:
            os.fsync(written.fileno())
        if target.exists():
            shutil.copymode(target, scratch)
        scratch.replace(target)
    except OSError as error:
        raise BadInput(f"cannot be written: {error.strerror or error}", str(path)) from None
    finally:
        with suppress(OSError):
            scratch.unlink()
