"""Results kept between reruns, bounded by size.

What comes from built-in data is shared by all visitors. What comes from a visitor's own rows
stays in that visitor's session.
"""

from __future__ import annotations

import threading
from collections.abc import Callable, Hashable
from contextlib import suppress
from typing import Any, TypeVar

import streamlit as st
from cachetools import LRUCache

Value = TypeVar("Value")

SHARED_BYTES = 150_000_000
PRIVATE_BYTES = 40_000_000
ASSUMED_BYTES = 500_000  # for a value that does not know its size
OVERHEAD_BYTES = 20_000


def _size(value: Any) -> int:
    own = len(value) if isinstance(value, bytes) else getattr(value, "nbytes", ASSUMED_BYTES)
    return own + OVERHEAD_BYTES


_shared: LRUCache[Hashable, Any] = LRUCache(SHARED_BYTES, _size)
_lock = threading.Lock()


def remember(name: str, key: Hashable, compute: Callable[[], Value], private: bool) -> Value:
    """The value for `name` and `key`, computed at most once while it is in use."""
    # A visitor's latest value of each name is held whatever its size, so a rerun never refits.
    latest = st.session_state.setdefault("latest", {})
    if name in latest and latest[name][0] == key:
        return latest[name][1]
    store = _private() if private else _shared
    with _lock:
        value = store.get((name, key), _lock)
    if value is _lock:
        value = compute()
        with _lock, suppress(ValueError):  # too large for the store
            store[name, key] = value
    latest[name] = key, value
    return value


def forget_private() -> None:
    """Release what was worked out from rows that the visitor has replaced."""
    st.session_state.pop("private", None)
    st.session_state.pop("latest", None)


def _private() -> LRUCache[Hashable, Any]:
    return st.session_state.setdefault("private", LRUCache(PRIVATE_BYTES, _size))
