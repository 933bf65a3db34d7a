"""Sparing the launch about a tenth of its time."""

import builtins

import PySide6.QtCore  # noqa: F401 - it sets the hook


def remove_import_hook() -> None:
    """PySide reads the source of each module that is imported after it, to serve `__feature__`, which we never use."""
    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
