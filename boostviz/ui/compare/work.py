"""What the sections share: timed fits, and long work that waits to be asked for."""

from __future__ import annotations

import time
from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from boostviz.data.dataset import DataError
from boostviz.experiment import fit_run
from boostviz.figures.entrant import Entrant
from boostviz.progress import Progress, share_of
from boostviz.settings import Settings
from boostviz.ui import cache
from boostviz.ui.current import Current
from boostviz.ui.jobs import run_job

Value = TypeVar("Value")


def recall(current: Current, name: str, key: Hashable, compute: Callable[[], Value]) -> Value:
    """Like `current.remember`, for a value that outlives some changes of settings."""
    rows = current.own, current.run.data.feature_names
    return cache.remember(name, (key, rows), compute, private=current.own is not None)


def entrant_for(current: Current, settings: Settings, progress: Progress) -> Entrant:
    """A timed fit of `settings` to the current rows, drawn on the current plane."""
    shown, through = current.run.shown, current.run.through

    def enter() -> Entrant:
        start = time.thread_time()
        try:
            run = fit_run(settings, current.run.data, share_of(progress, 0, 2))
        except ValueError as refusal:
            raise DataError(str(refusal)) from refusal
        seconds = time.thread_time() - start
        return Entrant.of(
            replace(run, shown=shown, through=through), share_of(progress, 1, 2), seconds
        )

    return recall(current, "entrant", (settings, shown, through), enter)


def rows_of(current: Current) -> str | None:
    """Tells a visitor's own rows from their earlier ones, without keeping either alive."""
    return current.own.digest if current.own else None


def ask(current: Current, label: str, key: Hashable) -> None:
    _requests()[label] = key, rows_of(current)


def was_asked(current: Current, bar: DeltaGenerator, label: str, key: Hashable) -> bool:
    """Whether the visitor asked for the work that `key` describes. If not, a button offers it."""
    if _requests().get(label) == (key, rows_of(current)):
        return True
    _withdraw(label)  # so that going back to earlier settings starts nothing
    bar.button(label, type="primary", on_click=ask, args=(current, label, key))
    return False


def on_request(
    current: Current,
    bar: DeltaGenerator,
    label: str,
    key: Hashable,
    compute: Callable[[Progress], Value],
    heavy: bool = True,
) -> Value | None:
    """The result for `key`, or None and a button until heavy work has been asked for."""
    slot = bar.empty()
    if heavy and not was_asked(current, slot, label, key):
        return None

    def job() -> Value:
        if heavy:
            slot.button("Stop", on_click=_withdraw, args=(label,))
        try:
            return run_job("Comparing", compute, heavy)
        except DataError:
            _withdraw(label)
            slot.empty()
            raise

    value = recall(current, label, key, job)
    slot.empty()
    return value


def _requests() -> dict[str, Hashable]:
    return st.session_state.setdefault("compare-requests", {})


def _withdraw(label: str) -> None:
    _requests().pop(label, None)
