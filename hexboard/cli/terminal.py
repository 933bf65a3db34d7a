"""Output that a terminal shows and never obeys, whatever a file's names hold."""

import io
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from typing import TextIO

from hexboard.basics.text_files import printable


class Guarded(io.TextIOBase):
    def __init__(self, stream: TextIO) -> None:
        self.stream = stream

    def write(self, text: str) -> int:
        return self.stream.write(printable(text))

    def flush(self) -> None:
        if not self.stream.closed:
            self.stream.flush()

    def isatty(self) -> bool:
        return self.stream.isatty()

    def fileno(self) -> int:
        return self.stream.fileno()


def unguarded(stream: TextIO | Guarded) -> TextIO:
    """For tables and bars, which send codes of their own."""
    return stream.stream if isinstance(stream, Guarded) else stream


@contextmanager
def guarded_output() -> Iterator[None]:
    with ExitStack() as stack:
        for stream, redirect in ((sys.stdout, redirect_stdout), (sys.stderr, redirect_stderr)):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="replace")  # a name must not fail on a console with a small alphabet
                stack.enter_context(redirect(Guarded(stream)))
        yield
