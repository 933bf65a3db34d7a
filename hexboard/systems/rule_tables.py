"""Rule files as plain tables: finding them, and laying one over another."""

from functools import cache
from pathlib import Path

from hexboard.basics.codec import decode
from hexboard.basics.errors import BadInput, unknown, within
from hexboard.basics.places import bundled, data_folder
from hexboard.basics.reading import parse_toml, read_bytes
from hexboard.basics.section import text
from hexboard.model import RuleFile

Table = dict[str, object]


def named_rule_files() -> dict[str, Path]:
    """The bundled files, then the user's own."""
    found: dict[str, Path] = {}
    for folder in (bundled("rules"), data_folder() / "rules"):
        for path in sorted(folder.glob("*.toml")):
            found.setdefault(path.stem.casefold(), path)
    return found


def find_rule_file(name: str, beside: Path) -> Path:
    named = named_rule_files()
    if path := named.get(name.strip().casefold()):
        return path
    if name.casefold().endswith(".toml") or "/" in name or "\\" in name:
        return beside / name
    raise unknown("rules", name, named)


def resolved(path: Path, chain: tuple[Path, ...] = ()) -> Table:
    """A rule file with everything that it extends merged in."""
    with within(path):
        table = parse_toml(read_bytes(path))
        if "extends" not in table:
            return table
        with within("extends"):
            parent = find_rule_file(text(table.pop("extends")), path.parent)
            chain = (*chain, path.resolve())
            if parent.exists() and parent.resolve() in chain:
                raise BadInput(f"these files extend each other in a loop, back to {parent.name}")
            if len(chain) > 50:
                raise BadInput("more than 50 files extend one another")
            base = resolved(parent, chain)
        return merged(base, {"title": path.stem} | table)


def merged(base: Table, changes: Table) -> Table:
    result = dict(base)
    for key, value in changes.items():
        old = base.get(key)
        result[key] = merged(old, value) if isinstance(old, dict) and isinstance(value, dict) else value
    return result


def table_of(rules: RuleFile) -> Table:
    """A saved rule file, with today's values for any key that its release did not have."""
    return merged(_bundled_table(rules.system), decode(rules.table, dict))


@cache
def _bundled_table(system: str) -> Table:
    return resolved(bundled("rules", f"{system}.toml"))
