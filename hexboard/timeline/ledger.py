from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import chain
from typing import Generic, TypeVar

from msgspec import Struct

T = TypeVar("T")
_PAGE = 64


class Ledger(Struct, Generic[T], frozen=True):
    """A frozen list that grows at its end, sharing its full pages with every earlier version."""

    pages: tuple[tuple[T, ...], ...] = ()
    last_page: tuple[T, ...] = ()

    @staticmethod
    def of(items: Iterable[T]) -> Ledger[T]:
        every = tuple(items)
        full = len(every) - len(every) % _PAGE
        return Ledger(tuple(every[start : start + _PAGE] for start in range(0, full, _PAGE)), every[full:])

    def plus(self, item: T) -> Ledger[T]:
        page = (*self.last_page, item)
        return Ledger((*self.pages, page)) if len(page) == _PAGE else Ledger(self.pages, page)

    def extended(self, items: Iterable[T]) -> Ledger[T]:
        return reduce(Ledger.plus, items, self)

    def grew_from(self, earlier: Ledger[T]) -> bool:
        full = len(earlier.pages)
        following = self.pages[full] if full < len(self.pages) else self.last_page
        return self.pages[:full] == earlier.pages and following[: len(earlier.last_page)] == earlier.last_page

    def __len__(self) -> int:
        return len(self.pages) * _PAGE + len(self.last_page)

    def __getitem__(self, index: int) -> T:
        page, place = divmod(range(len(self))[index], _PAGE)
        return (self.pages[page] if page < len(self.pages) else self.last_page)[place]

    def __iter__(self) -> Iterator[T]:
        return chain(*self.pages, self.last_page)

    def since(self, index: int) -> Iterator[T]:
        return (self[n] for n in range(index, len(self)))
