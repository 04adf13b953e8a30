"""The job queue. Each job has a thread, runs only while somebody waits for it, and takes turns.

Python runs one thread at a time, so long jobs side by side would slow every click. They pass one
turn round instead, and stand aside while a quick click is answered.
"""

from __future__ import annotations

import threading
import time
from collections import deque
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from contextvars import copy_context
from typing import Any

from boostviz.progress import Progress

QUICK_SECONDS = 0.4  # until it has run this long, a job needs no turn
TURN_SECONDS = 0.5
POLL_SECONDS = 0.1
ABANDON_SECONDS = 3.0  # a rerun of the same page finds its job still there

_changed = threading.Condition()
_jobs: dict[Hashable, Job] = {}
_line: deque[Job] = deque()  # the first has the turn
_answering: set[int] = set()  # the threads that owe a visitor a quick answer
_turn_ends = 0.0


class _Abandoned(BaseException):
    """Unwinds a job that nobody waits for."""


class Job:
    def __init__(self, key: Hashable, compute: Callable[[Progress], Any]) -> None:
        self.key = key
        self.result: Future = Future()
        self.share = 0.0  # of its work that is done
        self.watchers = 1
        self.started = self.last_watched = time.monotonic()
        self._thread = threading.Thread(
            target=copy_context().run, args=(self._run, compute), daemon=True
        )

    @property
    def is_long(self) -> bool:
        return time.monotonic() - self.started > QUICK_SECONDS

    def _run(self, compute: Callable[[Progress], Any]) -> None:
        try:
            try:
                value = compute(self._progress)
            finally:  # first, so that whoever asks after a failure starts afresh
                with _changed:
                    self._retire()
        except BaseException as error:
            self.result.set_exception(error)
        else:
            self.result.set_result(value)

    def _retire(self) -> None:
        if _jobs.get(self.key) is self:
            del _jobs[self.key]
        self._leave_line()

    def _leave_line(self) -> None:
        if self in _line:
            if _line[0] is self:
                _begin_turn()
            _line.remove(self)

    def _progress(self, done: int, total: int) -> None:
        self.share = min(done / max(total, 1), 1.0)
        if self.watchers and not self.is_long:
            return
        with _changed:
            _changed.wait_for(lambda: not _answering, TURN_SECONDS)
            while not self._may_go_on():
                _changed.wait(POLL_SECONDS)

    def _may_go_on(self) -> bool:
        now = time.monotonic()
        if not self.watchers:
            self._leave_line()
            if now - self.last_watched > ABANDON_SECONDS:
                self._retire()
                raise _Abandoned
            return False
        if self not in _line:
            _line.append(self)
        # Any job moves the line on, so one stuck in a long step cannot hold the turn.
        if now >= _turn_ends:
            _line.rotate(-1)
            _begin_turn()
        return _line[0] is self


def _begin_turn() -> None:
    global _turn_ends
    _turn_ends = time.monotonic() + TURN_SECONDS
    _changed.notify_all()


def run(key: Hashable, compute: Callable[[Progress], Any], show: Progress) -> Any:
    """The result of the job with this key, which is started unless it is under way.

    `show` hears of a long job's progress. If it raises, this caller stops waiting.
    """
    with _changed:
        if job := _jobs.get(key):
            job.watchers += 1
            _changed.notify_all()
        else:
            job = _jobs[key] = Job(key, compute)
            job._thread.start()
    try:
        while True:
            if job.is_long:
                _stop_answering()
                show(round(1000 * job.share), 1000)
            with suppress(TimeoutError):
                job.result.exception(POLL_SECONDS)
                break
        return job.result.result()
    finally:
        with _changed:
            job.watchers -= 1
            job.last_watched = time.monotonic()


@contextmanager
def answering() -> Iterator[None]:
    """Long jobs stand aside meanwhile, unless this thread comes to wait for one."""
    _answering.add(threading.get_ident())
    try:
        yield
    finally:
        _stop_answering()


def _stop_answering() -> None:
    with _changed:
        _answering.discard(threading.get_ident())
        _changed.notify_all()
