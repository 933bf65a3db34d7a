"""Where Hexboard's own files and the user's folders are."""

import os
import sys
from importlib.util import find_spec
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parent.parent


def bundled(*parts: str) -> Path:
    """A file under `rules/` or `resources/`, in an installed copy or else in the checkout."""
    installed = _PACKAGE / "_bundled"
    return (installed if installed.is_dir() else _PACKAGE.parent).joinpath(*parts)


def point_qt_to_its_plugins() -> None:
    """Tell Qt where its plugins are. PySide6's own way breaks on a path with a comma or a quote, and Qt then aborts."""
    spec = find_spec("PySide6")
    if spec and spec.origin and not set(spec.origin).isdisjoint(',;"'):
        plugins = Path(spec.origin).parent / ("plugins" if sys.platform == "win32" else "Qt/plugins")
        os.environ["QT_PLUGIN_PATH"] = str(plugins)


def settings_folder() -> Path:
    return _portable("settings") or platformdirs.user_config_path("hexboard", appauthor=False)


def data_folder() -> Path:
    return _portable("data") or platformdirs.user_data_path("hexboard", appauthor=False)


def state_folder() -> Path:
    """The folder for unsaved fights and the error log."""
    return _portable("state") or platformdirs.user_state_path("hexboard", appauthor=False)


def _portable(name: str) -> Path | None:
    home = os.environ.get("HEXBOARD_HOME")
    return Path(home, name) if home else None
