import re
from pathlib import Path

ROOT = Path(__file__).parent.parent


def example(page, language):
    return re.search(f"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(encoding="utf-8"), re.DOTALL)[1]


def test_the_python_example_runs_on_the_scenario_example(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("duel.toml").write_text(example("scenarios.md", "toml"))
    exec(example("commands.md", "python"), {})
    assert Path("duel.hexboard").exists()
