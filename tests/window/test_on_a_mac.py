"""What the window calls a Mac's keys."""

import sys

from PySide6.QtWidgets import QTextBrowser


def test_hints_name_command_and_option(sit_down, monkeypatch):
    gm = sit_down()
    assert "Ctrl-drag" in gm.window.status.hints.text()
    monkeypatch.setattr(sys, "platform", "darwin")
    gm.keys("M", "F1")
    assert "⌘-drag places freely" in gm.window.status.hints.text()
    assert "⌘-drag\nPlace at no cost; so does ⌥-drag" in gm.dialog.findChild(QTextBrowser).toPlainText()
