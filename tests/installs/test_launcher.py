"""When the launcher sets up again, with a stand-in for pip; and what a wheel may hold."""

import pytest

import installs
import launch


class Machine:
    def __init__(self):
        self.done, self.pip = [], lambda: True

    def make_venv(self):
        self.done.append("venv")
        launch.BIN.mkdir(parents=True, exist_ok=True)
        (launch.BIN / "python").touch(0o755)

    def run(self, *command):
        self.done.append(command[-1])
        return self.pip()

    def launch(self, *extras):
        self.done = []
        launch.provide_packages(set(extras))
        return self.done


@pytest.fixture
def machine(tmp_path, monkeypatch):
    machine = Machine()
    (tmp_path / "pyproject.toml").touch()
    places = {"ROOT": tmp_path, "VENV": tmp_path / ".venv", "BIN": tmp_path / ".venv" / "bin"}
    for name, value in (places | {"make_venv": machine.make_venv, "run": machine.run}).items():
        monkeypatch.setattr(launch, name, value)
    return machine


def test_each_thing_is_installed_once(machine):
    assert machine.launch() == ["venv", "."]
    assert machine.launch("test", "bench") == [".[bench,test]"]
    assert machine.launch("test", "freeze") == [".[freeze,test]"]
    assert machine.launch() == machine.launch("test", "bench") == []


def test_new_requirements_or_a_new_python_get_a_new_environment(machine, monkeypatch):
    machine.launch("test")
    (launch.ROOT / "pyproject.toml").write_text("changed")
    assert machine.launch() == ["venv", "."]
    with monkeypatch.context() as patch:
        patch.setattr(launch.sys, "version_info", (3, 99, 0))
        assert machine.launch() == ["venv", "."]


def test_an_install_that_was_broken_off_is_begun_again(machine):
    def ctrl_c():
        raise KeyboardInterrupt

    machine.launch()
    machine.pip = ctrl_c
    with pytest.raises(KeyboardInterrupt):
        machine.launch("test")
    machine.pip = lambda: True
    assert machine.launch() == ["venv", "."]


def test_failing_to_get_an_extra_leaves_the_board_working(machine):
    machine.launch()
    machine.pip = lambda: False
    with pytest.raises(SystemExit, match="Cannot install"):
        machine.launch("test")
    assert machine.launch() == []


def test_a_stray_or_missing_file_in_the_wheel_is_named():
    faults = installs.wheel_faults(["hexboard/__init__.py", "hexboard/notes.txt", "tests/support.py"])
    assert [each for each in faults if each.startswith("stray")] == [
        "stray: hexboard/notes.txt",
        "stray: tests/support.py",
    ]
    assert {"missing: hexboard/_bundled/rules/ten-ap.toml", "missing: the licence"} < set(faults)
    assert "missing: hexboard/__init__.py" not in faults
