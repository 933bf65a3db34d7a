"""How long work says where it has got to, and learns that it is no longer wanted."""

from collections.abc import Callable

# Takes what is being done, and the share of it that is done. It raises `Cancelled` to stop the work.
Progress = Callable[[str, float], None]


class Cancelled(Exception):
    """The GM pressed Cancel."""


def unwatched(doing: str, share: float) -> None:
    """A `Progress` that reports nothing and is never cancelled."""
