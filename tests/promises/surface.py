"""Every name that a program or a save may rely on, one to a line. Run this to add the new ones to `promised.txt`."""

import dataclasses
import inspect
import json
import re
import tomllib
from contextlib import redirect_stdout, suppress
from importlib import import_module
from io import StringIO
from pathlib import Path
from unittest import mock

import click
from msgspec import NODEFAULT
from msgspec import inspect as kinds

import hexboard
from hexboard.basics.section import Section
from hexboard.cli.app import main, program
from hexboard.engine import Commit
from hexboard.systems import SYSTEMS

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
PROMISED = HERE / "promised.txt"
_SAME_AS_THE_TOP = re.compile(r"^\.(against|sweep\.steps\[\])(?=\.(?!value))")
_NAMED_BY_THE_GM = ("figures", "wins", "survival", "injury", "fatigue", "points")


def surface():
    return {*_python(), *_commands(), *_json(), *_scenarios(), *_rule_files(), *_stored()}


def promised():
    return set(PROMISED.read_text(encoding="utf-8").splitlines())


def _python():
    for name in hexboard.__all__:
        thing = getattr(hexboard, name)
        yield f"python {name}"
        if dataclasses.is_dataclass(thing):
            yield from (f"python {name}.{field.name}" for field in dataclasses.fields(thing))
        elif inspect.isfunction(thing):
            yield from _arguments(name, thing)
        elif issubclass(thing, Exception):
            yield from (f"python {name} is a kind of {base.__name__}" for base in thing.__mro__[1:-2])
        else:
            for member, value in vars(thing).items():
                if not member.startswith("_"):
                    yield f"python {name}.{member}"
                    yield from _arguments(f"{name}.{member}", value) if inspect.isfunction(value) else ()


def _arguments(name, function):
    for place, each in enumerate(inspect.signature(function).parameters.values()):
        if each.name != "self":
            where = f"{place}: " * (each.kind is each.POSITIONAL_OR_KEYWORD) + "**" * (each.kind is each.VAR_KEYWORD)
            yield f"python {name}({where}{each.name}{'' if each.default is each.empty else f'={each.default!r}'})"


def _commands():
    context = click.Context(program)
    for name in program.list_commands(context):
        for each in program.get_command(context, name).params:
            choices = getattr(each.type, "choices", ())
            yield from (f"command {name} {flag}" for flag in each.opts)
            yield from (f"command {name} {each.opts[-1]} {choice}" for choice in choices)


def _json():
    duel = str(ROOT / "resources" / "samples" / "even-duel.toml")
    batch = ["simulate", duel, "--runs", "2", "--jobs", "1"]
    commands = [
        ["route", duel, "Aldith", "--to", "6,10"],
        [*batch, "--against", "gurps-ap"],
        [*batch, "--sweep", "Aldith.dr=0,1"],
        *([name, str(path)] for name in ("play", "inspect") for path in (HERE / "format-1").glob("*.hexboard")),
    ]
    for command in commands:
        with redirect_stdout(StringIO()) as out, suppress(SystemExit):
            main([*command, "--json"] + ["--until", "0"] * (command[0] == "play"))
        paths = _keys(json.loads(out.getvalue()))
        yield from (f"json {command[0]} {_SAME_AS_THE_TOP.sub('', path)}" for path in paths)


def _keys(value, path=""):
    if isinstance(value, list):
        for each in value:
            yield from _keys(each, f"{path}[]")
    elif isinstance(value, dict):
        is_free = re.search(rf"\.({'|'.join(_NAMED_BY_THE_GM)}|points\.\*|sheet|draw_reasons|notable)$", path)
        for key, each in value.items():
            yield (inner := f"{path}.{'*' if is_free else key}")
            yield from _keys(each, inner)


def _scenarios():
    """The keys that each of its tables allows, as seen while one with every kind of table is read."""
    path, found, real = HERE / "format-1" / "every-table.toml", set(), Section.__init__
    tables = list(_tables(tomllib.loads(path.read_text(encoding="utf-8"))))

    def watched(self, table, keys):
        keys = list(keys)
        found.update(f"scenario {where}.{key}" for where, each in tables if each == table for key in keys)
        real(self, table, keys)

    with mock.patch.object(Section, "__init__", watched):
        hexboard.load(path)
    return found


def _tables(value, path=""):
    if isinstance(value, list):
        for each in value:
            yield from _tables(each, f"{path}[]")
    elif isinstance(value, dict):
        yield path, value
        for key, each in value.items():
            yield from _tables(each, f"{path}.{'*' if path in ('.sides', '.map.terrain_kinds') else key}")


def _rule_files():
    for name in SYSTEMS:
        table = tomllib.loads((ROOT / "rules" / f"{name}.toml").read_text(encoding="utf-8"))
        yield from (f"rules {name} {path}" for path in _keys(table))


def _stored():
    """The commits, and the facts that a rule system packs into a task or a question."""
    roots = [Commit]
    for path in (ROOT / "hexboard" / "systems").rglob("*.py"):
        module = ".".join(path.relative_to(ROOT).with_suffix("").parts)
        names = re.findall(r"decode\([\w.]*facts, (\w+)\)", path.read_text(encoding="utf-8"))
        roots += [getattr(import_module(module), name) for name in names]
    waiting, seen = list(kinds.multi_type_info(roots)), set()
    while waiting:
        kind = waiting.pop()
        if isinstance(kind, kinds.StructType | kinds.NamedTupleType | kinds.EnumType):
            if kind.cls not in seen:
                seen.add(kind.cls)
                yield from _stored_names(kind)
                waiting += [field.type for field in getattr(kind, "fields", ())]
        else:
            inner = (getattr(kind, name, None) for name in ("item_type", "key_type", "value_type", "type"))
            waiting += [*filter(None, inner), *getattr(kind, "types", ()), *getattr(kind, "item_types", ())]


def _stored_names(kind):
    name = f"stored {getattr(kind, 'tag', None) or kind.cls.__name__}"
    if isinstance(kind, kinds.EnumType):
        yield from (f"{name} {member.value}" for member in kind.cls)
        return
    yield name
    for place, field in enumerate(kind.fields):
        where = f"{place}: " * getattr(kind, "array_like", True)
        is_plain = isinstance(field.default, int | float | str | None) or hasattr(field.default, "denominator")
        default = f" = {field.default!s}" if is_plain else "" if field.default is NODEFAULT else " = …"
        yield f"{name} {where}{field.encode_name}{default}".strip()


if __name__ == "__main__":
    PROMISED.write_text("".join(f"{line}\n" for line in sorted(promised() | surface())), encoding="utf-8")
