"""Long work in a thread of its own, with a bar and Cancel, so that the window never freezes."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from threading import Thread
from typing import Generic, TypeVar

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QProgressBar, QWidget

from hexboard.basics.progress import Cancelled, Progress
from hexboard.ui.widgets import Line, column

T = TypeVar("T")

_UNNOTICED = 0.2  # seconds; work as quick as this shows no dialog
_POLL_MS = 40


class _Job(Generic[T]):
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


def in_background(
    parent: QWidget, title: str, work: Callable[[Progress], T], done: Callable[[Future[T]], object]
) -> None:
    """`work` must touch no widget. `done` is called in the window's thread, unless the GM cancels."""
    job = _Job(work)
    if wait([job.outcome], _UNNOTICED).done:
        done(job.outcome)
        return
    dialog, doing, bar = QDialog(parent), Line("muted"), QProgressBar(textVisible=False)
    heading, buttons = Line("strong"), QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
    timer = QTimer(dialog, interval=_POLL_MS)

    def poll() -> None:
        text, share = job.state
        doing.setText(f"{text}…")
        # A step that cannot be measured keeps the bar moving.
        bar.setRange(0, 100 if share else 0)
        bar.setValue(round(100 * share))
        if job.outcome.done():
            timer.stop()
            dialog.accept()
            done(job.outcome)

    def cancel() -> None:
        timer.stop()
        job.cancelled = True

    heading.setText(title)
    doing.setText(f"{job.state[0]}…")
    dialog.setWindowTitle("Hexboard")
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setMinimumWidth(380)
    dialog.setLayout(column(heading, bar, doing, buttons, margin=14, spacing=10))
    buttons.rejected.connect(dialog.reject)
    dialog.rejected.connect(cancel)
    timer.timeout.connect(poll)
    timer.start()
    dialog.open()
