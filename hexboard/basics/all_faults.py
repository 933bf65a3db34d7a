"""Naming all of a file's faults at once, so that the GM need not mend and reopen it for each."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Self

from hexboard.basics.errors import BadInput, HexboardError

_MOST = 50  # after so many, the rest of the file is not looked at


class SeveralFaults(BadInput):
    def __init__(self, faults: Sequence[HexboardError]) -> None:
        count = f"{len(faults)} faults" if len(faults) < _MOST else f"the first {len(faults)} faults"
        super().__init__("\n".join([f"{count}:", *map(str, faults)]))
        self.faults = faults

    def __reduce__(self) -> tuple[object, ...]:
        return BadInput, (self.cause, *self.places)


def each_fault(error: HexboardError) -> Sequence[HexboardError]:
    """The faults that an error stands for, each with all of its places."""
    if not isinstance(error, SeveralFaults):
        return [error]
    return [type(each)(each.cause, *error.places, *each.places) for each in error.faults]


def as_one(faults: Sequence[HexboardError]) -> HexboardError:
    return faults[0] if len(faults) == 1 else SeveralFaults(faults)


class Faults:
    """A `with` block that gathers faults, and raises them together as it ends."""

    def __init__(self) -> None:
        self.found: list[HexboardError] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        if not self.found or (error and not isinstance(error, HexboardError)):
            return
        last = each_fault(error) if isinstance(error, HexboardError) else []
        raise as_one([*self.found, *last][:_MOST]) from None

    def add(self, error: HexboardError, *places: str) -> None:
        error.places = (*places, *error.places)
        if len(self.found) >= _MOST:
            raise error
        self.found += each_fault(error)

    @contextmanager
    def noted(self, *places: str) -> Iterator[None]:
        """As `within`, but the reading goes on after a fault."""
        try:
            yield
        except HexboardError as error:
            self.add(error, *places)
