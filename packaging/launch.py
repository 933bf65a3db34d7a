"""Set Hexboard up in `.venv` if need be, and then run it or its checks. It needs only Python 3.11 or later.

python packaging/launch.py [ARGUMENT...]          the same as `hexboard ARGUMENT...`
python packaging/launch.py --test [ARGUMENT...]   ruff, mypy, import-linter and pytest
python packaging/launch.py --bench [NAME...]      the benchmarks
"""

import ctypes
import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")

# Each library that Qt needs on Linux, and the Debian package that has it
QT_LIBRARIES = {
    "libglib-2.0.so.0": "libglib2.0-0",
    "libGL.so.1": "libgl1",
    "libEGL.so.1": "libegl1",
    "libfontconfig.so.1": "libfontconfig1",
    "libxkbcommon.so.0": "libxkbcommon0",
    "libdbus-1.so.3": "libdbus-1-3",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}
WITHOUT_QT = ("route", "play", "inspect", "simulate", "-h", "--help", "--version")


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def run(*command: str | Path) -> bool:
    """Set-up talks on standard error, so that a command's JSON stays clean."""
    return subprocess.call(command, stdout=sys.stderr) == 0


def install_from_debian(packages: list[str]) -> bool:
    as_root = [] if os.geteuid() == 0 else ["sudo"]
    if not all(shutil.which(program) for program in ("apt-get", *as_root)):
        return False
    say(f"Installing system packages: {' '.join(packages)}")
    apt = [*as_root, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    run(*apt, "update")
    return run(*apt, "install", "--yes", "--no-install-recommends", *packages)


def can_load(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def provide_qt_libraries() -> None:
    missing = [library for library in QT_LIBRARIES if sys.platform == "linux" and not can_load(library)]
    if missing:
        say(f"Qt needs system libraries that are missing: {', '.join(missing)}")
        if not install_from_debian([*(QT_LIBRARIES[library] for library in missing), "fonts-dejavu-core"]):
            say("Install them with this system's package manager, or the window may not open.")


def make_venv() -> None:
    command = (sys.executable, "-m", "venv", "--clear", VENV)
    # Debian ships Python without the part that makes environments.
    package = f"python{sys.version_info.major}.{sys.version_info.minor}-venv"
    if not (run(*command) or (sys.platform == "linux" and install_from_debian([package]) and run(*command))):
        sys.exit(f"Cannot make a Python environment in {VENV}")


def provide_packages(for_tests: bool) -> None:
    stamp = VENV / "installed.txt"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()
    installed = stamp.read_text().split() if stamp.exists() and shutil.which("python", path=BIN) else []
    if installed[:1] == [wanted] and (not for_tests or "test" in installed):
        return
    say("Setting Hexboard up. This takes a minute, once.")
    if installed[:1] != [wanted]:
        make_venv()
    if not run(BIN / "python", "-m", "pip", "install", "--quiet", "--editable", f"{ROOT}{'[test]' * for_tests}"):
        sys.exit("Cannot install Hexboard's Python packages")
    stamp.write_text(f"{wanted} {'test' * for_tests}")


def check(arguments: list[str]) -> int:
    """Every check runs, so that one fault does not hide another."""
    checks = (
        ["ruff", "check", "--quiet"],
        ["ruff", "format", "--check", "--quiet"],
        ["mypy"],
        ["lint-imports"],
        ["pytest", "--quiet", "--numprocesses=auto", *arguments],
    )
    failed = [name for name, *rest in checks if subprocess.call([BIN / name, *rest], cwd=ROOT)]
    if failed:
        say(f"Failed: {', '.join(failed)}")
    return int(bool(failed))


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this file runs before anything has checked
        sys.exit("Hexboard needs Python 3.11 or later")
    first = arguments[0] if arguments else ""
    if first not in WITHOUT_QT:
        provide_qt_libraries()
    provide_packages(for_tests=first in ("--test", "--bench"))
    if first == "--test":
        return check(arguments[1:])
    if first == "--bench":
        return subprocess.call([BIN / "python", "-m", "tests.benchmarks", *arguments[1:]], cwd=ROOT)
    command = [str(BIN / "python"), "-m", "hexboard", *arguments]
    if os.name != "nt":
        os.execv(command[0], command)
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
