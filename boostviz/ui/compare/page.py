"""The page's sections, of which only the open one is worked out."""

from __future__ import annotations

from pathlib import Path

import streamlit as st

from boostviz.data.dataset import DataError
from boostviz.ui import state
from boostviz.ui.compare import noise, pinned, resampling, rivals, tuning
from boostviz.ui.current import Current
from boostviz.ui.widgets import plain

# A section's name is also its value in a link: ?section=Rivals.
SECTIONS = {
    "Settings": pinned.show,
    "Rivals": rivals.show,
    "Bagging": resampling.show,
    "Tuning": tuning.show,
    "Noise": noise.show,
}


def compare(current: Current) -> None:
    st.html(Path(__file__).with_name("compare.css"))
    bar = st.container(key="compare-bar", horizontal=True, vertical_alignment="center")
    with bar:
        section = state.choose("section", SECTIONS)
    try:
        SECTIONS[section](current, bar)
    except DataError as reason:
        st.info(plain(reason))
