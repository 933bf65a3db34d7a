"""Batches, in the Play test menu."""

from functools import partial

from hexboard.ui.commands.command import Command, Entry
from hexboard.ui.desk import Desk


def entries(desk: Desk) -> list[Entry]:
    return [
        Command("batch", "&Fight it many times…", partial(_present, desk, "batch")),
        Command("compare", "&Compare two sets of rules…", partial(_present, desk, "compare")),
        Command("sweep", "S&weep a number…", partial(_present, desk, "sweep")),
        Command("play-test", "Show the &Play test window", partial(_present, desk, None), ("Ctrl+T",)),
    ]


def _present(desk: Desk, mode: str | None) -> None:
    """There is one window, so that its results are still there when it is opened again."""
    from hexboard.ui.playtest.window import PlayTest  # kept out of the launch

    (desk.window.findChild(PlayTest) or PlayTest(desk)).present(mode)
