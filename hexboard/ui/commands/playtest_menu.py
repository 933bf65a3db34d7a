"""Batches, in the Play test menu."""

from functools import partial
from typing import TYPE_CHECKING

from hexboard.ui.commands.command import Command, Entry
from hexboard.ui.desk import Desk

if TYPE_CHECKING:
    from hexboard.ui.playtest.window import PlayTest


def entries(desk: Desk) -> list[Entry]:
    def has_a_foe() -> bool:
        figure = desk.document.figure
        return figure is not None and not figure.down

    return [
        Command("batch", "&Fight it many times…", partial(_present, desk, "batch")),
        Command("compare", "&Compare two sets of rules…", partial(_present, desk, "compare")),
        Command("sweep", "S&weep a number…", partial(_present, desk, "sweep")),
        Command("fair-fight", "&How many of these make a fair fight?", partial(_fair_fight, desk), enabled=has_a_foe),
        Command("league", "&League of tactics…", partial(_present, desk, "league")),
        Command("best-play", "Find the b&est play…", partial(_present, desk, "best")),
        Command("play-test", "Show the &Play test window", partial(_present, desk, None), ("Ctrl+T",)),
    ]


def _present(desk: Desk, mode: str | None) -> None:
    _window(desk).present(mode)


def _fair_fight(desk: Desk) -> None:
    if foe := desk.document.figure:
        _window(desk).find_a_fair_fight(foe.name)


def _window(desk: Desk) -> "PlayTest":
    """There is one, so that its results are still there when it is opened again."""
    from hexboard.ui.playtest.window import PlayTest  # kept out of the launch

    return desk.window.findChild(PlayTest) or PlayTest(desk)
