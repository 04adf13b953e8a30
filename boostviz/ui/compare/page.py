"""The page's sections, of which only the open one is worked out."""

from __future__ import annotations

from pathlib import Path

import streamlit as st

from boostviz.data.dataset import DataError
from boostviz.ui import state
from boostviz.ui.compare import noise, pinned, resampling, rivals, tuning
from boostviz.ui.compare.link import keep_in_link
from boostviz.ui.current import Current
from boostviz.ui.text import plain

# A section's name is also its value in a link: ?section=Rivals.
SECTIONS = {
    "Settings": pinned.show,
    "Rivals": rivals.show,
    "Bagging": resampling.show,
    "Tuning": tuning.show,
    "Noise": noise.show,
}
FIRST = next(iter(SECTIONS))
STYLES = Path(__file__).with_name("compare.css").read_text(encoding="utf-8")


def start_on_last_round() -> bool:
    """Models differ little in round 1, so a first visit moves from there to the end.

    True while the browser has yet to say which round it is on. A round in the link is kept.
    """
    if st.session_state.setdefault("compare-started", "round" in state.view()):
        return False
    if "settings" not in st.session_state or state.view().get("round") == 1:
        state.go_to_round(state.settings().rounds)
    st.session_state["compare-started"] = "round" in state.view()
    return "round" not in state.view()


def compare(current: Current) -> None:
    st.html(f"<style>{STYLES}</style>")
    bar = st.container(key="compare-bar", horizontal=True, vertical_alignment="center")
    if "compare-section" not in st.session_state:
        linked = st.query_params.get("section", "").capitalize()
        st.session_state["compare-section"] = linked if linked in SECTIONS else FIRST
    section = (
        bar.segmented_control(
            "Section",
            list(SECTIONS),
            required=True,
            key="compare-section",
            label_visibility="collapsed",
        )
        or FIRST
    )
    keep_in_link("section", "" if section == FIRST else section)
    try:
        SECTIONS[section](current, bar)
    except DataError as reason:
        st.info(plain(reason))
