"""A progress bar, where someone is watching."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from hexboard.basics.progress import Progress, unwatched
from hexboard.cli.terminal import unguarded


@contextmanager
def progress_bar() -> Iterator[Progress]:
    if not (sys.stderr and sys.stderr.isatty()):  # pythonw has none
        yield unwatched
        return
    from rich.console import Console  # slow to import, and scripts never need it
    from rich.progress import Progress as Bar

    with Bar(console=Console(file=unguarded(sys.stderr)), transient=True) as bar:
        task = bar.add_task("Starting", total=1)
        yield lambda doing, share: bar.update(task, description=doing, completed=share)
