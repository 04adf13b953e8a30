"""Choices that travel in the link, beside the settings.

They are not bound with `bind="query-params"`, because the frame rewrites the whole link when a
setting changes, and Streamlit refuses that for a bound parameter.
"""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

import streamlit as st

Value = TypeVar("Value", str, float)


def linked(
    name: str,
    key: str,
    default: Value,
    allowed: Callable[[Value], bool],
    widget: Callable[..., object],
) -> Value:
    """Draw a widget that starts as the link's parameter `name` says, and keeps it up to date."""
    if key not in st.session_state:
        st.session_state[key] = default
        with suppress(KeyError, ValueError):
            if allowed(asked := type(default)(st.query_params[name])):
                st.session_state[key] = asked
    widget(key=key)
    value: Value = st.session_state[key]
    if value == default:
        st.query_params.pop(name, None)
    elif st.query_params.get(name) != str(value):
        st.query_params[name] = str(value)
    return value
