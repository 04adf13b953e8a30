"""Numbers on a feature's scale, typed or clicked."""

from __future__ import annotations

import math
from collections.abc import Callable

import streamlit as st

from boostviz.experiment import Run
from boostviz.explain.rules import feature_value
from boostviz.ui.tied import tied

STEPS_ACROSS = 30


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
    field = tied(key, None if math.isnan(value) else float(value), typed)
    if may_be_missing:
        field |= {"value": None, "placeholder": "missing"}  # only such a field can be emptied
    st.number_input(label, step=step, format="%g", width=170, **field)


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
