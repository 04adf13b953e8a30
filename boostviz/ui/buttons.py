"""A row of buttons, of which one is always chosen."""

from __future__ import annotations

from collections.abc import Collection
from typing import Any

import streamlit as st


def button_row(label: str, options: Collection[str], **details: Any) -> str:
    """It starts on the first option. Only screen readers get the label."""
    first = next(iter(options))
    chosen = st.segmented_control(
        label, list(options), default=first, required=True, label_visibility="collapsed", **details
    )
    return chosen or first
