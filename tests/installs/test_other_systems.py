"""What Windows and macOS do differently, acted out on any system."""

import errno
import os
import sys
from pathlib import Path

import pytest

from hexboard.basics.atomic_files import file_stem, replacing
from hexboard.basics.errors import BadInput
from hexboard.basics.places import bundled
from hexboard.cli import main


def refuse(*_arguments, **_options):
    raise PermissionError(errno.EACCES, "Access is denied")


@pytest.fixture
def old(tmp_path):
    (tmp_path / "map.pdf").write_text("old")
    return tmp_path / "map.pdf"


def write_new(path):
    with replacing(path) as scratch:
        scratch.write_text("new")


def test_windows_waits_for_a_virus_scanner_to_let_go(old, monkeypatch):
    attempts = iter([refuse, refuse, Path.replace])
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(Path, "replace", lambda *paths: next(attempts)(*paths))
    write_new(old)
    assert old.read_text() == "new"


def test_a_file_that_a_viewer_holds_is_spared_and_the_cause_is_given(old, monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(Path, "replace", refuse)
    with pytest.raises(BadInput, match=r"map\.pdf.*open in another program"):
        write_new(old)
    assert [path.read_text() for path in old.parent.iterdir()] == ["old"]


def test_a_disk_without_permissions_can_be_written_over(old, monkeypatch):
    monkeypatch.setattr(os, "chmod", refuse)
    write_new(old)
    assert old.read_text() == "new"


@pytest.mark.parametrize(
    ("title", "stem"),
    [
        ('Act 2: "Who/what?"', "Act 2 Whowhat"),
        ("Con", "Encounter Con"),
        (" com1. ", "Encounter com1"),
        ("Conan's end", "Conan's end"),
        ("???", "Encounter"),
        ("𠀀" * 300, "𠀀" * 50),
    ],
    ids=range(6),
)
def test_a_suggested_name_suits_any_computer(title, stem):
    assert file_stem(title, "Encounter") == stem


def test_commands_work_without_standard_streams(tmp_path, monkeypatch, qapp):
    duel = str(bundled("resources", "samples", "even-duel.toml"))
    monkeypatch.setattr(sys, "stdout", None)
    monkeypatch.setattr(sys, "stderr", None)
    for name, *command in (("a.svg", "print", "-o"), ("a.csv", "simulate", "--runs=1", "--jobs=1", "--csv")):
        with pytest.raises(SystemExit) as ending:
            main([*command, str(tmp_path / name), duel])
        assert ending.value.code == 0
        assert (tmp_path / name).stat().st_size
