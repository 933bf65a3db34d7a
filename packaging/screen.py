"""A virtual X display, with a keyboard to press and pixels to look at."""

import os
import re
import struct
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

T = TypeVar("T")

_WIDTH, _HEIGHT = 1366, 768
_PATIENCE = 60  # seconds


class Failure(Exception):
    """The program under test is at fault."""


def wait_for(what: str, look: Callable[[], T | None], patience: float = _PATIENCE) -> T:
    deadline = time.monotonic() + patience
    while not (found := look()):
        if time.monotonic() > deadline:
            raise Failure(f"waited in vain for {what}")
        time.sleep(0.05)
    return found


@dataclass(frozen=True)
class Screen:
    display: str
    frame: Path  # which the server draws into

    def find(self, title: str) -> str | None:
        """The id of a window whose title begins so."""
        pattern = "^" + re.sub(r"[^A-Za-z0-9 ]", ".+", title)
        return next(iter(self._tool("xdotool", "search", "--onlyvisible", "--name", pattern).split()), None)

    def press(self, window: str, *keys: str, until: Callable[[], T | None], what: str) -> T:
        """With no window manager to hand the focus on, keys can be lost to a passing dialog. Then they go again."""

        def attempt() -> T | None:
            self._tool("xdotool", "windowfocus", "--sync", window, "key", "--delay", "40", *keys)
            with suppress(Failure):
                return wait_for(what, until, _PATIENCE / 10)
            return None

        return wait_for(what, attempt)

    def open_menu(self, window: str, key: str) -> str:
        """Gives its id. Keys that are sent before a menu shows would go to the one before it."""
        before = self._windows()
        return self.press(window, key, until=lambda: self._windows() - before, what=f"the menu of {key}").pop()

    def choose(self, menu: str, place: int, among: int) -> None:
        height = int(self._tool("xdotool", "getwindowgeometry", menu).rpartition("x")[2])
        down = str(round((place + 0.5) * height / among))
        self._tool("xdotool", "mousemove", "--window", menu, "40", down, "click", "1")

    def has_icon(self, window: str) -> bool:
        sides = self._tool("xprop", "-id", window, "-notype", "-len", "8", "32c", " $0", "_NET_WM_ICON")
        return sides.split()[-1].isdigit()

    def pixels(self) -> NDArray[np.uint32]:
        """Rows of 0xRRGGBB, from a file in XWD format."""
        data = self.frame.read_bytes()
        header, colours = struct.unpack_from(">I72xI", data)
        pixels = np.frombuffer(data, np.uint32, _WIDTH * _HEIGHT, header + 12 * colours)
        return (pixels & np.uint32(0xFFFFFF)).reshape(_HEIGHT, _WIDTH)

    def _windows(self) -> set[str]:
        return set(self._tool("xdotool", "search", "--onlyvisible", "--class", "Hexboard").split())

    def _tool(self, *command: str) -> str:
        env = os.environ | {"DISPLAY": self.display}
        return subprocess.run(command, env=env, capture_output=True, text=True, timeout=_PATIENCE).stdout


@contextmanager
def virtual_screen(folder: Path) -> Iterator[Screen]:
    size = f"{_WIDTH}x{_HEIGHT}x24"
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", size, "-dpi", "96", "-fbdir", str(folder)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            if not (number := server.stdout and server.stdout.readline().strip()):
                raise OSError("Xvfb did not start")
            yield Screen(f":{number}", folder / "Xvfb_screen0")
        finally:
            server.terminate()
