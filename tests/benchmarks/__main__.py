"""Runs every `bench_*.py` here, or those named. Each has a `run()` that yields results."""

import importlib
import os
import subprocess
import sys
import tempfile
from pathlib import Path


def misses_of(name):
    missed = 0
    with tempfile.TemporaryDirectory() as home:
        os.environ["HEXBOARD_HOME"] = home
        for result in importlib.import_module(f"tests.benchmarks.bench_{name}").run():
            print(result, flush=True)
            missed += not result.met
    return missed


os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
known = sorted(path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py"))
names = sys.argv[1:] or known
if set(names) - set(known):
    sys.exit(f"The benchmarks are: {', '.join(known)}")
if len(names) == 1:
    print(f"# {names[0]}", flush=True)
    sys.exit(bool(misses_of(names[0])))
# A process each, so that none inherits another's caches, or its kind of Qt application.
codes = [subprocess.run([sys.executable, "-m", __package__, name], check=False).returncode for name in names]
sys.exit(any(codes))
