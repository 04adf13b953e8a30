"""Long work: it shows progress, gives way to a change of settings, and queues if heavy."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable
from typing import TypeVar

import streamlit as st

from boostviz.analysis.staged import Progress

Value = TypeVar("Value")

QUIET_SECONDS = 0.4  # work shorter than this shows no bar
UPDATE_SECONDS = 0.15

_heavy_turn = threading.Lock()


def reserve_progress_bar() -> None:
    """Called once by the frame, so that a bar's coming and going moves nothing on the page."""
    st.session_state.progress_bar = st.container(key="progress").empty()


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

    while heavy and not _heavy_turn.acquire(timeout=UPDATE_SECONDS):
        show(0.0, "Waiting for another long job to finish")
    try:
        return compute(lambda done, total: show(done / total, label))
    finally:
        if heavy:
            _heavy_turn.release()
        if shown:
            bar.empty()
