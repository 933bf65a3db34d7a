import json

import pytest

from hexboard.cli import main
from tests.playtest.fights import A, B
from tests.support import scenario


@pytest.fixture
def command(tmp_path, capsys, monkeypatch):
    """Runs a command on a duel, and gives its exit code, output and errors."""
    monkeypatch.chdir(tmp_path)

    def run(*flags, name="simulate", figures=(A, B), **keys):
        (tmp_path / "duel.toml").write_text(scenario(*figures, **keys))
        with pytest.raises(SystemExit) as ending:
            main([name, "duel.toml", "--runs", "6", "--jobs", "1", *flags])
        return ending.value.code, *capsys.readouterr()

    return run


@pytest.fixture
def report(command):
    def run(*flags, **keys):
        code, out, error = command("--json", *flags, **keys)
        assert code == 0, error
        return json.loads(out)

    return run


@pytest.fixture
def house_rules(tmp_path):
    def write(text, extends="gurps-ap"):
        (tmp_path / "house.toml").write_text(f'extends = "{extends}"\n{text}')
        return "house.toml"

    return write
