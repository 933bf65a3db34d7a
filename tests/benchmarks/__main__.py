"""Runs every `bench_*.py` here, or those named. Each has a `run()` that yields results."""

import importlib
import os
import sys
import tempfile
from pathlib import Path

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
known = sorted(path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py"))
if set(sys.argv[1:]) - set(known):
    sys.exit(f"The benchmarks are: {', '.join(known)}")
missed = 0
with tempfile.TemporaryDirectory() as home:
    os.environ["HEXBOARD_HOME"] = home
    for name in sys.argv[1:] or known:
        for result in importlib.import_module(f"tests.benchmarks.bench_{name}").run():
            print(result, flush=True)
            missed += not result.met
sys.exit(bool(missed))
