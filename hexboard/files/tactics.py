"""Writing a tactic file. `bots/tactic_files` reads them."""

from pathlib import Path

from hexboard.basics.atomic_files import replacing
from hexboard.bots.tactic_files import tactic_keys
from hexboard.files.scenario.toml_keys import Inline
from hexboard.files.scenario.toml_layout import toml_text
from hexboard.model.tactics import Tactic


def save_tactic(tactic: Tactic, path: Path) -> None:
    """The file extends no other, and gives the tactic its name."""
    keys = {key: value for key, value in tactic_keys(tactic).items() if key != "name"}
    with replacing(path) as scratch:
        scratch.write_text(toml_text(keys), encoding="utf-8")


def tactic_text(tactic: Tactic) -> str:
    """The whole of it in braces, for a cell of a roster."""
    return toml_text({"tactic": Inline(tactic_keys(tactic))}).removeprefix("tactic = ").strip()
