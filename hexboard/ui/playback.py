"""Showing a run of the clock as it would have looked. The run itself is already committed."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

from PySide6.QtCore import QAbstractAnimation, QObject, QVariantAnimation, Signal

from hexboard.engine import History
from hexboard.model import Encounter, FigureId, Pose
from hexboard.model.events import ClockSet, Event
from hexboard.model.figure_events import Placed

_SHORTEST, _LONGEST = 0.25, 2.0  # seconds on the wall clock
_GLIDE = 0.25  # the most game time over which one step is shown


class Playback(QObject):
    ticked = Signal()
    ended = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.enabled = True
        self.frame: Encounter | None = None  # None unless it is playing
        self._history: History | None = None
        self._start = Fraction(0)
        self._poses: dict[FigureId, list[tuple[float, Pose]]] = {}
        self._animation = QVariantAnimation(self)
        self._animation.setStartValue(0.0)
        self._animation.setEndValue(1.0)
        self._animation.valueChanged.connect(self._tick)
        self._animation.finished.connect(self._end)

    def start(self, history: History, before: Encounter, events: Sequence[Event]) -> None:
        if not self.enabled:
            self.ended.emit()
            return
        self._history, self._start, self.frame = history, before.now, history.at(before.now)
        self._poses = defaultdict(list)
        time = float(before.now)
        for event in events:
            if isinstance(event, ClockSet):
                time = float(event.now)
            elif isinstance(event, Placed) and event.figure in before.figures:
                poses = self._poses[event.figure]
                poses += [(float(before.now), before.figures[event.figure].pose)] * (not poses)
                poses.append((time, event.pose))
        length = min(max(float(history.encounter.now - before.now), _SHORTEST), _LONGEST)
        self._animation.setDuration(round(1000 * length))
        self._animation.start()
        self.ticked.emit()

    def finish(self) -> None:
        """Skip to the end, so that the GM is never kept waiting."""
        if self.frame:
            self.stop()
            self.ended.emit()

    def stop(self) -> None:
        self._animation.stop()
        self.frame = None

    def gliding(self, figure: FigureId) -> tuple[Pose, Pose, float] | None:
        """The two poses that a figure is between, and how far it has got."""
        poses = self._poses.get(figure, []) if self.frame else []
        now = float(self.frame.now) if self.frame else 0
        for (earlier, before), (later, after) in pairwise(poses):
            start = max(earlier, later - _GLIDE)
            if start <= now < later:
                return before, after, (now - start) / (later - start)
        return None

    def _tick(self, share: float) -> None:
        if self._history and self._animation.state() is QAbstractAnimation.State.Running:
            length = self._history.encounter.now - self._start
            self.frame = self._history.at(self._start + length * Fraction(round(share * 10_000), 10_000))
            self.ticked.emit()

    def _end(self) -> None:
        self.frame = None
        self.ended.emit()
