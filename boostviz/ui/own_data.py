"""Rows that a visitor supplies."""

from __future__ import annotations

from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

import streamlit as st

from boostviz.data.dataset import Dataset
from boostviz.settings import Settings
from boostviz.ui import privacy
from boostviz.ui.current import Current
from boostviz.ui.data.upload_line import upload_line
from boostviz.ui.draw.desk import drawing_desk

HERE = Path(__file__).parent


def supply(settings: Settings, page: str, before: Current | None) -> Dataset | None:
    """Show the means to upload or draw, and return the rows once there are any."""
    privacy.release_on_leaving()
    st.html(HERE / "data" / "data.css")
    if settings.dataset == "upload":
        loaded = upload_line(settings, from_link=before is None)
        data, arguments = (loaded.data, loaded.arguments) if loaded else (None, {})
    else:
        st.html(HERE / "draw" / "draw.css")
        drawing = drawing_desk(settings, before)
        data, arguments = drawing.data, drawing.load_arguments
    if data:
        _arguments()[data] = arguments
    return data


def load_arguments() -> dict[str, Any]:
    """The keywords with which `load_file` gives the rows of the run on show; none if built in.

    Files go by their plain names, and a drawing by the name that its CSV downloads under.
    """
    current: Current | None = st.session_state.get("current")
    return dict(_arguments().get(current.source, {})) if current else {}


def _arguments() -> WeakKeyDictionary[Dataset, dict[str, Any]]:
    # By dataset, because the run on show may be older than the latest upload or stroke.
    return st.session_state.setdefault("load_arguments", WeakKeyDictionary())
