"""The page's own parameters in the address bar."""

from __future__ import annotations

import streamlit as st


def keep_in_link(name: str, text: str) -> None:
    """Empty text takes the parameter out."""
    if not text:
        st.query_params.pop(name, None)
    elif st.query_params.get(name) != text:
        st.query_params[name] = text
