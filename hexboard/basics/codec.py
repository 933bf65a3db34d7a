"""JSON for frozen records, with exact numbers written as strings."""

from fractions import Fraction
from functools import cache
from typing import Any, TypeVar

import msgspec

from hexboard.basics.exact import stored

T = TypeVar("T")


def _write(value: object) -> str:
    if isinstance(value, Fraction):
        return str(value)
    raise NotImplementedError(f"cannot store a {type(value).__name__}")


def _read(kind: type, value: object) -> Fraction:
    if kind is Fraction and isinstance(value, str | int):
        return stored(str(value))
    raise TypeError("expected an exact number")


_encoder = msgspec.json.Encoder(enc_hook=_write)


@cache
def _decoder(kind: type) -> "msgspec.json.Decoder[Any]":
    return msgspec.json.Decoder(kind, dec_hook=_read)


def encode(value: object) -> bytes:
    return _encoder.encode(value)


def decode(data: bytes | msgspec.Raw, kind: type[T]) -> T:
    hashable: type = kind
    value: T = _decoder(hashable).decode(data)
    return value


def pack(record: object) -> msgspec.Raw:
    """A record as plain JSON, for a field whose shape only one rule system knows."""
    return msgspec.Raw(encode(record))
