"""TOML laid out as a person would type it. Long lists are filled to the width of a page."""

from collections.abc import Iterator, Mapping
from fractions import Fraction

import tomlkit

from hexboard.basics.caches import by_value
from hexboard.basics.exact import typed
from hexboard.files.scenario.toml_keys import Keys

_WIDTH = 116


def toml_text(keys: Keys) -> str:
    return "\n".join(_lines(keys, "")) + "\n"


def _lines(keys: Keys, path: str) -> Iterator[str]:
    headed = {key: value for key, value in keys.items() if _has_heading(value)}
    yield from (_entry(key, value) for key, value in keys.items() if key not in headed)
    for key, value in headed.items():
        name = path + _key(key)
        for table in value if isinstance(value, list) else [value]:
            assert isinstance(table, dict)
            if isinstance(value, list):
                yield f"\n[[{name}]]"
            elif not table or not all(map(_has_heading, table.values())):
                yield f"\n[{name}]"
            yield from _lines(table, f"{name}.")


def _has_heading(value: object) -> bool:
    return type(value) is dict or (isinstance(value, list) and {type(each) for each in value} == {dict})


def _entry(key: str, value: object) -> str:
    line = f"{_key(key)} = {_value(value)}"
    if len(line) <= _WIDTH or not isinstance(value, list | tuple):
        return line
    rows = [""]
    for item in map(_value, value):
        if rows[-1] and len(rows[-1]) + len(item) > _WIDTH - 6:
            rows.append("")
        rows[-1] += f" {item},"
    return "\n   ".join([f"{_key(key)} = [", *rows]) + "\n]"


def _value(value: object) -> str:
    if isinstance(value, Mapping):
        return "{ " + ", ".join(f"{_key(key)} = {_value(each)}" for key, each in value.items()) + " }"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_value, value)) + "]"
    if isinstance(value, Fraction):
        return _value(text) if "/" in (text := typed(value)) else text
    if type(value) is int:
        return str(value)
    if isinstance(value, str):
        return tomlkit.string(str(value)).as_string()
    assert isinstance(value, bool | float)
    return tomlkit.item(float(value) if isinstance(value, float) else value).as_string()


@by_value(1024)
def _key(key: str) -> str:
    return tomlkit.key(key).as_string()
