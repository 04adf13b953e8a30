"""Long work: it shows progress, gives way to a change of settings, and queues if heavy."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TypeVar
from weakref import WeakValueDictionary

import streamlit as st

from boostviz.analysis.staged import Progress
from boostviz.ui import cache

Value = TypeVar("Value")

QUIET_SECONDS = 0.4  # work shorter than this shows no bar
UPDATE_SECONDS = 0.15
COURTESY_SECONDS = 0.5  # the longest that a heavy job stands aside before it takes a step

_heavy_turn = threading.Lock()
_turns: WeakValueDictionary[Hashable, threading.Lock] = WeakValueDictionary()
_answering: set[int] = set()  # the threads that owe a visitor a quick answer
_answered = threading.Condition()


@contextmanager
def answering() -> Iterator[None]:
    """Heavy jobs pause meanwhile: Python runs one thread at a time, so they would slow this one."""
    _answering.add(threading.get_ident())
    try:
        yield
    finally:
        _give_up_priority()


def _give_up_priority() -> None:
    with _answered:
        _answering.discard(threading.get_ident())
        _answered.notify_all()


def reserve_progress_bar() -> None:
    """Called once by the frame, so that a bar's coming and going moves nothing on the page."""
    st.session_state.progress_bar = st.container(key="progress").empty()


def remembered(
    name: str,
    key: Hashable,
    compute: Callable[[Progress], Value],
    *,
    private: bool,
    label: str,
    heavy: bool,
) -> Value:
    """A cached job. When a room asks for the same one at once, the first does it for all."""

    def once(progress: Progress) -> Value:
        with _turns.setdefault((name, key), threading.Lock()):
            return cache.remember(name, key, partial(compute, progress), private)

    return cache.remember(name, key, partial(run_job, label, once, heavy), private)


def run_job(label: str, compute: Callable[[Progress], Value], heavy: bool) -> Value:
    bar = st.session_state.progress_bar
    due = time.monotonic() + QUIET_SECONDS
    shown = False

    # Streamlit abandons a superseded run at its next command, so each update is a way out.
    def show(share: float, text: str) -> None:
        nonlocal due, shown
        if time.monotonic() >= due:
            bar.progress(min(share, 1.0), text)
            due, shown = time.monotonic() + UPDATE_SECONDS, True

    def advance(done: int, total: int) -> None:
        show(done / total, label)
        if heavy and _answering:
            with _answered:
                _answered.wait_for(lambda: not _answering, COURTESY_SECONDS)

    if heavy:
        _give_up_priority()
    while heavy and not _heavy_turn.acquire(timeout=UPDATE_SECONDS):
        show(0.0, "Waiting for another long job to finish")
    try:
        return compute(advance)
    finally:
        if heavy:
            _heavy_turn.release()
        if shown:
            bar.empty()
