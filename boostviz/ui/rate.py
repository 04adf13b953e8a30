"""The learning rate that a visitor's own rows open at."""

from __future__ import annotations

import streamlit as st

from boostviz.settings import REGRESSION_RATE
from boostviz.ui import state


def suit_rate(regression: bool) -> None:
    """A regression opens at a lower rate unless the link has one, and classes take that back."""
    session = st.session_state
    if regression and not state.get("rate"):
        # A rate of 1 is then written out too, or the link would open at the lower one.
        session.rate_lowered = not session.get("own_regression")
        state.update(rate=REGRESSION_RATE if session.rate_lowered else 1.0, click=False)
    lowered = not regression and session.pop("rate_lowered", False)
    if lowered and state.settings().rate == REGRESSION_RATE:
        state.update(rate=None, click=False)
    session.own_regression = regression
