"""The keys of one action, effect or trait as boxes to fill in. They come from the record that reads the entry."""

import re
from enum import Enum, StrEnum, auto
from typing import Annotated, Any, get_args, get_origin, get_type_hints

from msgspec import Struct
from msgspec.structs import fields

from hexboard.basics.errors import BadInput, shown

_PAIR = re.compile(r"([^\W\d][\w -]*?)\s*[=:]\s*(.+)|([^\W\d]\w*)\s+(.+)")
_NUMBER = re.compile(r"[+-]?\d{1,9}(\.\d{1,9})?")


class Shape(Enum):
    FLAG = auto()
    TEXT = auto()  # or a number
    LIST = auto()
    TABLE = auto()


class Key(Struct, frozen=True):
    name: str
    shape: Shape
    default: object
    choices: tuple[str, ...] = ()

    def text(self, value: object) -> str:
        """What `read` reads back."""
        if isinstance(value, dict):
            return ", ".join(f"{key} = {each}" for key, each in value.items())
        return ", ".join(map(str, value)) if isinstance(value, list) else str(value)

    def read(self, text: str) -> object:
        """As a rule file would have it. Whether the value will do is for the rule system to say."""
        if self.shape is Shape.LIST:
            return _parts(text)
        if self.shape is Shape.TABLE:
            return _pairs(text)
        return text if self.name == "label" else _number_or_text(text)


def keys_of(record: type[Struct]) -> list[Key]:
    hints = get_type_hints(record, include_extras=True)
    return [_key(field.name, hints[field.name], field.default) for field in fields(record)]


def _key(name: str, kind: Any, default: object) -> Key:
    if get_origin(kind) is Annotated:
        kind = get_args(kind)[0]
    if kind is bool:
        return Key(name, Shape.FLAG, default)
    if get_origin(kind) in (tuple, dict):
        return Key(name, Shape.LIST if get_origin(kind) is tuple else Shape.TABLE, default)
    words = (each for each in (kind, *get_args(kind)) if isinstance(each, type) and issubclass(each, StrEnum))
    return Key(name, Shape.TEXT, default, tuple(word.value for each in words for word in each))


def _parts(text: str) -> list[str]:
    """A comma within brackets belongs to its formula."""
    parts, depth = [""], 0
    for character in text:
        depth += (character == "(") - (character == ")")
        if character in ",;" and depth <= 0:
            parts.append("")
        else:
            parts[-1] += character
    return [part.strip() for part in parts if part.strip()]


def _pairs(text: str) -> dict[str, object]:
    found: dict[str, object] = {}
    for part in _parts(text):
        if not (pair := _PAIR.fullmatch(part)):
            raise BadInput(f"{shown(part)} is not a name and a number, such as attack = 1")
        name = "_".join((pair[1] or pair[3]).lower().split())
        if name in found:
            raise BadInput(f"{name} is given twice")
        found[name] = _number_or_text(pair[2] or pair[4])
    return found


def _number_or_text(text: str) -> object:
    plain = text.replace("−", "-")
    if not _NUMBER.fullmatch(plain):
        return text
    return float(plain) if "." in plain else int(plain)
