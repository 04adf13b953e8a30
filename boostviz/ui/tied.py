"""Widgets that show a value kept elsewhere, where other things can change it too."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import streamlit as st


def tied(
    key: str, value: Any, changed: Callable[[Any], None], options: Sequence[Any] | None = None
) -> dict[str, Any]:
    """The arguments that make a widget, or a choice among `options`, show `value` and report edits.

    The value is its default too, since that is what the browser shows after a change of page.
    """
    # Writing an unchanged value would overrule an edit that is still on its way.
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    arguments = {"key": key, "on_change": lambda: changed(st.session_state[key])}
    if options is None:
        return arguments | {"value": value}
    index = None if value is None else options.index(value)
    return arguments | {"options": options, "index": index}
