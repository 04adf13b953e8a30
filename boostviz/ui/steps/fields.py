"""Widgets that show a value kept elsewhere, so that a click on a chart can change it too."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

import streamlit as st

from boostviz.experiment import Run
from boostviz.figures.words import feature_value

STEPS_ACROSS = 30


def tied(key: str, value: Any, changed: Callable[[Any], None]) -> dict[str, Any]:
    """The arguments that make a widget show `value` and report edits."""
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    return {"key": key, "on_change": lambda: changed(st.session_state[key])}


def value_field(
    run: Run,
    feature: int,
    label: str,
    value: float,
    key: str,
    changed: Callable[[float], None],
    may_be_missing: bool = False,
) -> None:
    """A number on a feature's scale. An empty field is NaN, where that is allowed."""

    def typed(new: float | None) -> None:
        changed(math.nan if new is None else new)

    axis = run.space.axis(feature)
    low, high = axis.pair or (axis.low, axis.high)
    step = 10.0 ** round(math.log10(high / STEPS_ACROSS - low / STEPS_ACROSS or 1.0))
    st.number_input(
        label,
        value=None if may_be_missing else "min",
        step=step,
        format="%g",
        placeholder="missing" if may_be_missing else None,
        width=170,
        **tied(key, None if math.isnan(value) else float(value), typed),
    )


def middle(run: Run, feature: int) -> float:
    """A round value halfway along a feature."""
    axis = run.space.axis(feature)
    low, high = axis.pair or (axis.low, axis.high)
    return clicked_value(run, feature, low / 2 + high / 2)


def clicked_value(run: Run, feature: int, value: float) -> float:
    """A value from the map, cut to the digits that the page shows."""
    if math.isnan(value) or run.space.axis(feature).pair:
        return value
    return float(feature_value(run, feature, value).replace("−", "-"))
