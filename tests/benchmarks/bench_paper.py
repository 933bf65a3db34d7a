"""A true-scale map of about 100 pages, page for page against one of about 10."""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from PySide6.QtGui import QImage

from hexboard import files
from hexboard.render.board.snapshot import start_qt
from hexboard.render.paper.booklets import lay_out
from hexboard.render.paper.options import Kind, PrintOptions, read_hex_size
from hexboard.render.paper.output import export
from tests.benchmarks.measure import Result, medians
from tests.support import SWORD, figure, scenario, table

_FIELD = {"columns": 30, "rows": 30}
_PEAK = """
import sys
from hexboard.cli import main
from tests.benchmarks.measure import megabytes
try:
    main(["print", *sys.argv[1:]])
finally:
    print(megabytes("VmHWM"))
"""


def _peak_memory(*arguments):
    done = subprocess.run([sys.executable, "-c", _PEAK, *map(str, arguments)], capture_output=True, check=True)
    return float(done.stdout.split()[-1])


def _compare(name, folder, *jobs):
    """Each job is a file and a size of hex, the long one first."""
    booklets = [
        lay_out(files.open_file(path).table, PrintOptions(Kind.MAP, hex_size=read_hex_size(size)))
        for path, size in jobs
    ]
    outs, counts = [folder / "long.pdf", folder / "short.pdf"], [len(each.pages) for each in booklets]
    name = f"{name}, {counts[0]} pages against {counts[1]}"

    def a_page(totals):
        return [total / count for total, count in zip(totals, counts, strict=True)]

    times = medians(lambda: export(booklets[0], outs[0]), lambda: export(booklets[1], outs[1]), runs=3)
    yield Result(f"{name}: time a page", *a_page(times), at_most_times=1.25)
    sizes = [out.stat().st_size / 1000 for out in outs]
    yield Result(f"{name}: size a page", *a_page(sizes), at_most_times=1.1, unit="kB")
    if sys.platform == "linux":
        peaks = [_peak_memory(path, "-o", outs[0], "--hex", size) for path, size in jobs]
        yield Result(f"{name}: peak memory", *peaks, at_most_times=1.15, unit="MB")
    return sizes


def cards():
    crowds = [
        table(*(figure(f"Orc {n}", (1 + n % 30, 1 + n // 30), weapons=[SWORD]) for n in range(count)), board=_FIELD)
        for count in (400, 40)
    ]
    times = medians(*(lambda crowd=crowd: lay_out(crowd, PrintOptions(Kind.CARDS)) for crowd in crowds), runs=3)
    return Result("laying out 400 combat cards against 40", *times, at_most_times=12)


def run():
    start_qt()
    yield cards()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        large, small, picture = folder / "large.toml", folder / "small.toml", folder / "map.jpg"
        large.write_text(scenario(board={"columns": 80, "rows": 99}))
        small.write_text(scenario(board={"columns": 24, "rows": 29}))
        yield from _compare("hexes", folder, (large, "1in"), (small, "1in"))
        noise = np.random.default_rng(0).integers(0, 256, (2000, 1500, 3), np.uint8)
        QImage(noise.data, 1500, 2000, QImage.Format.Format_RGB888).save(str(picture), "JPEG", 94)
        board = files.open_file(picture).table.encounter.board
        left, _, right, _ = board.bounds()
        jobs = [(picture, f"{across * 176 / (right - left):.1f}mm") for across in (10, 3)]
        sizes = yield from _compare("a picture", folder, *jobs)
        yield Result(
            "that PDF against the picture", sizes[0], picture.stat().st_size / 1000, at_most_times=3, unit="kB"
        )
