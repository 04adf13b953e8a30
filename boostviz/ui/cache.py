"""Results kept between reruns. Each is worked out by a job, and a long one only when asked for.

What comes from built-in data is shared by all visitors. What comes from a visitor's own rows is
private, and stays in that visitor's session.
"""

from __future__ import annotations

import threading
from collections.abc import Callable, Hashable
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, TypeVar

import streamlit as st
from cachetools import LRUCache
from streamlit.delta_generator import DeltaGenerator

from boostviz.data.dataset import DataError
from boostviz.progress import Progress
from boostviz.text import Message
from boostviz.text import app as text
from boostviz.text.formats import rough_duration
from boostviz.ui import host, jobs

Value = TypeVar("Value")
SHARED_BYTES = 150_000_000
PRIVATE_BYTES = 40_000_000
ASSUMED_BYTES = 500_000  # for a value that does not know its size
OVERHEAD_BYTES = 20_000
UNASKED_SECONDS = 0.5
_ABSENT: Any = object()


def _size(value: Any) -> int:
    own = len(value) if isinstance(value, bytes) else getattr(value, "nbytes", ASSUMED_BYTES)
    return own + OVERHEAD_BYTES


@dataclass(eq=False)
class _Visitor:
    private: LRUCache = field(default_factory=lambda: LRUCache(PRIVATE_BYTES, _size))
    # The latest key and value of each name, held whatever its size, so a rerun never refits.
    latest: dict[str, tuple[Hashable, Any]] = field(default_factory=dict)
    asked: dict[str, int] = field(default_factory=dict)  # name -> hash of the key
    bar: DeltaGenerator | None = None


_shared: LRUCache = LRUCache(SHARED_BYTES, _size)
_lock = threading.Lock()
# Set inside a job, whose thread cannot reach the session.
_inside: ContextVar[tuple[_Visitor, Progress] | None] = ContextVar("job", default=None)


def _visitor() -> _Visitor:
    inside = _inside.get()
    return inside[0] if inside else st.session_state.setdefault("cache", _Visitor())


@dataclass(frozen=True)
class Task:
    """A piece of work. One call site has one `name`, and `key` holds all that it depends on."""

    name: str
    key: Hashable
    compute: Callable[[Progress], Any]
    private: bool
    label: Message = text.WORKING

    def lookup(self, visitor: _Visitor) -> Any:
        key, value = visitor.latest.get(self.name, (_ABSENT, None))
        if key == self.key:
            return value
        with _lock:
            return self.store(visitor).get((self.name, self.key), _ABSENT)

    def store(self, visitor: _Visitor) -> LRUCache:
        return visitor.private if self.private else _shared


def cached(task: Task) -> Any:
    """The task's result, worked out at most once while it is in use.

    `compute` runs in a job's thread, so it may call `cached` but nothing of Streamlit's.
    """
    visitor = _visitor()
    if (value := task.lookup(visitor)) is _ABSENT:

        def compute(progress: Progress) -> Any:
            _inside.set((visitor, progress))
            if (value := task.lookup(visitor)) is _ABSENT:
                value = task.compute(progress)
            visitor.latest[task.name] = task.key, value
            with _lock, suppress(ValueError):  # too large for the store
                task.store(visitor)[task.name, task.key] = value
            return value

        inside = _inside.get()
        value = compute(inside[1]) if inside else _as_job(task, compute, visitor)
    visitor.latest[task.name] = task.key, value
    return value


def uncached(task: Task) -> Any:
    """The result of a private task that is wanted once, such as a download."""
    value, visitor = cached(task), _visitor()
    visitor.latest.pop(task.name, None)
    with _lock:
        visitor.private.pop((task.name, task.key), None)
    return value


def _as_job(task: Task, compute: Callable[[Progress], Any], visitor: _Visitor) -> Any:
    shown = False

    # Streamlit abandons a superseded run at its next command, so each update is a way out.
    def show(done: int, total: int) -> None:
        nonlocal shown
        if visitor.bar:
            visitor.bar.progress(done / total, task.label())
            shown = True

    try:
        return jobs.run((task.name, task.key, task.private and visitor), compute, show)
    finally:
        if shown and visitor.bar:
            visitor.bar.empty()


def on_request(
    task: Task,
    button: str,
    seconds: float,
    place: DeltaGenerator | None = None,
    unasked: float = UNASKED_SECONDS,
) -> Any | None:
    """Like `cached`, but work of over `unasked` seconds gives None and a button until asked for.

    Raises DataError if it would take longer than the host allows.
    """
    visitor = _visitor()
    if task.lookup(visitor) is not _ABSENT:
        return cached(task)
    if seconds > (limit := host.time_limit()):
        raise DataError(text.TOO_LONG(time=rough_duration(seconds), limit=rough_duration(limit)))
    if seconds <= unasked:
        return cached(task)
    slot = (place or st.container()).empty()
    if visitor.asked.get(task.name) != hash(task.key):
        _withdraw(task)  # so that going back to earlier settings starts nothing
        label = text.TIMED_BUTTON(action=button, time=rough_duration(seconds))
        slot.button(label, type="primary", on_click=request, args=(task,))
        return None
    slot.button(text.STOP(), f"stop-{task.name}", on_click=_withdraw, args=(task,))
    try:
        value = cached(task)
    except Exception:
        _withdraw(task)
        slot.empty()
        raise
    slot.empty()
    return value


def request(task: Task) -> None:
    """Ask for a task, as its button does."""
    _visitor().asked[task.name] = hash(task.key)


def _withdraw(task: Task) -> None:
    _visitor().asked.pop(task.name, None)


def reserve_progress_bar() -> None:
    """Called once by the frame, so that a bar's coming and going moves nothing on the page."""
    _visitor().bar = st.container(key="progress").empty()


def forget_private() -> None:
    """Release what was worked out from rows that the visitor has replaced."""
    st.session_state.cache = _Visitor(bar=_visitor().bar)
