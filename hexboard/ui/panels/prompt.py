from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from PySide6.QtWidgets import QWidget


@dataclass(frozen=True)
class Prompt:
    """What the strip says and offers."""

    title: str
    detail: str = ""
    answers: Sequence[QWidget] = ()  # in a second row
    aside: Sequence[QWidget] = ()  # at the end of the first
    keys: Mapping[str, Callable[[], object]] = field(default_factory=dict)
