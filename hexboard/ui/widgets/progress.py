"""Long work, with a bar and Cancel, so that the window never freezes."""

import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from threading import Thread
from typing import Generic, TypeVar

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QDialog, QDialogButtonBox, QProgressBar, QWidget

from hexboard.basics.progress import Cancelled, Progress
from hexboard.ui.widgets.controls import Line, column
from hexboard.ui.widgets.form import ways_out

T = TypeVar("T")

_UNNOTICED = 0.2  # seconds; work as quick as this shows no dialog
_POLL_MS = 40


class Job(Generic[T]):
    """All that the two threads share."""

    def __init__(self, work: Callable[[Progress], T]) -> None:
        self.outcome: Future[T] = Future()
        self.state = ("Starting", 0.0)
        self.cancelled = False
        Thread(target=self._run, args=(work,), daemon=True).start()

    def _run(self, work: Callable[[Progress], T]) -> None:
        try:
            self.outcome.set_result(work(self._report))
        except Exception as error:  # it is raised again in the window's thread
            self.outcome.set_exception(error)

    def _report(self, doing: str, share: float) -> None:
        if self.cancelled:
            raise Cancelled
        self.state = (doing, share)


class _Bar(QDialog):
    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        heading, buttons = Line("strong"), ways_out(self, QDialogButtonBox.StandardButton.Cancel)
        self._doing, self._bar = Line("muted"), QProgressBar(textVisible=False)
        heading.setText(title)
        self.setWindowTitle("Hexboard")
        self.setMinimumWidth(380)
        self.setLayout(column(heading, self._bar, self._doing, buttons, margin=14, spacing=10))

    def report(self, doing: str, share: float) -> None:
        self._doing.setText(f"{doing}…")
        # A step that cannot be measured keeps the bar moving.
        self._bar.setRange(0, 100 if share else 0)
        self._bar.setValue(round(100 * share))


def in_background(
    parent: QWidget, title: str, work: Callable[[Progress], T], done: Callable[[Future[T]], object]
) -> None:
    """`work` must touch no widget. `done` is called in the window's thread, unless the GM cancels."""
    job = Job(work)
    if wait([job.outcome], _UNNOTICED).done:
        done(job.outcome)
        return
    dialog = _Bar(parent, title)
    timer = QTimer(dialog, interval=_POLL_MS)

    def poll() -> None:
        dialog.report(*job.state)
        if job.outcome.done():
            timer.stop()
            dialog.accept()
            done(job.outcome)

    def cancel() -> None:
        timer.stop()
        job.cancelled = True

    dialog.report(*job.state)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.rejected.connect(cancel)
    timer.timeout.connect(poll)
    timer.start()
    dialog.open()


def in_steps(parent: QWidget, title: str, work: Callable[[Progress], T]) -> T:
    """In the window's own thread, for work that paints, since the painters' caches have no locks. Raises Cancelled."""
    start = time.monotonic()
    dialog: _Bar | None = None

    def report(doing: str, share: float) -> None:
        nonlocal dialog
        if dialog is None:
            if time.monotonic() - start < _UNNOTICED:
                return
            dialog = _Bar(parent, title)
            dialog.open()
        dialog.report(doing, share)
        QApplication.processEvents()
        if not dialog.isVisible():
            raise Cancelled

    try:
        return work(report)
    finally:
        if dialog:
            dialog.hide()
            dialog.deleteLater()
