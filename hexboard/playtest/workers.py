"""A pool of processes that can be stopped at any moment, which those of the standard library cannot."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection, wait
from typing import Any, TypeVar

T = TypeVar("T")

_QUEUED = 2  # for each worker, so that none waits for its next task
_AHEAD = 200  # results for each worker that may wait for a slow one, which bounds the memory
_PATIENCE = 0.1  # seconds


class WorkerLost(Exception):
    """A worker process was killed, or ran out of memory."""

    def __init__(self, task: int) -> None:
        super().__init__(task)
        self.task = task


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_workers(work: Callable[[int], T], tasks: range, jobs: int, tick: Callable[[], None]) -> Generator[T, None, None]:
    """`map(work, tasks)`. `tick` is called often, and may raise. No worker outlives the generator."""
    context = multiprocessing.get_context("spawn")  # a fork would copy Qt's threads and locks
    workers = []
    queues: dict[Any, deque[int]] = {}  # by pipe
    try:
        for _ in range(min(jobs, len(tasks))):
            ours, theirs = context.Pipe()
            worker = context.Process(target=_serve, args=(theirs,), daemon=True)
            with _deaf_to_ctrl_c(), theirs:
                worker.start()
                workers.append(worker)
            queues[ours] = deque()
        for pipe in queues:
            _send(pipe, work)
        yield from _share_out(queues, tasks, tick)
    finally:
        for worker in workers:
            worker.kill()
        for worker in workers:
            worker.join()
        for pipe in queues:
            pipe.close()


def _share_out(queues: dict[Any, deque[int]], tasks: range, tick: Callable[[], None]) -> Iterator[Any]:
    finished: dict[int, Any] = {}
    unsent = tasks.start
    for wanted in tasks:
        while wanted not in finished:
            tick()
            while unsent < min(tasks.stop, wanted + _AHEAD * len(queues)):
                pipe = min(queues, key=lambda pipe: len(queues[pipe]))
                if len(queues[pipe]) == _QUEUED:
                    break
                _send(pipe, unsent)
                queues[pipe].append(unsent)
                unsent += 1
            ready: list[Any] = wait([pipe for pipe, queue in queues.items() if queue], _PATIENCE)
            for pipe in ready:
                task = queues[pipe].popleft()
                try:
                    finished[task] = pipe.recv()
                except (EOFError, OSError):
                    raise WorkerLost(task) from None
        yield finished.pop(wanted)


def _send(pipe: Connection, message: object) -> None:
    with suppress(OSError):  # a lost worker is noticed when its answer is wanted
        pipe.send(message)


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(EOFError, OSError):  # the parent has gone
        work = pipe.recv()
        while True:
            pipe.send(work(pipe.recv()))


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """Ignore Ctrl-C while workers start. They inherit this, and so print no traceback while still importing."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
