"""Caches keyed by identity, for frozen records that are too big to hash."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")


def by_identity(size: int) -> Callable[[Callable[[K], V]], Callable[[K], V]]:
    """Remember the results for the latest `size` arguments.

    An edit shares what it did not change, so "the same object" is a cheap test of "unchanged".
    """

    def decorate(derive: Callable[[K], V]) -> Callable[[K], V]:
        # Holding the argument stops its id from being used again.
        known: dict[int, tuple[K, V]] = {}

        @wraps(derive)
        def cached(source: K) -> V:
            found = known.get(id(source))
            if found is None:
                found = known[id(source)] = (source, derive(source))
                if len(known) > size:
                    known.pop(next(iter(known)), None)
            return found[1]

        return cached

    return decorate
