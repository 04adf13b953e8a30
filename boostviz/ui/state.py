"""A visitor's settings and round, and the link that holds them.

The server owns the settings. The browser owns the view (round, speed and switches), so that
playback needs no round trip; it reports the view only to pages that ask.
"""

from __future__ import annotations

import time
from typing import Any

import streamlit as st
from streamlit.components.v2 import component

from boostviz.player.code import script
from boostviz.settings import OPTIONS, Settings
from boostviz.ui.browser import SCRIPTS

_link = component("link", js=script(SCRIPTS / "link.js"))


def settings() -> Settings:
    if "settings" not in st.session_state:
        st.session_state.settings = Settings.from_link(st.query_params.to_dict())
    return st.session_state.settings


def use(new: Settings, round: int | None = None) -> None:
    """Switch to other settings, and perhaps to a round. Call it from a widget's callback."""
    st.session_state.settings = new
    if round is not None:
        go_to_round(round)


def change(**values: Any) -> None:
    use(settings().change(**values))


def go_to_round(round: int) -> None:
    st.session_state.seek = {"round": round, "ticket": str(time.time_ns())}
    st.session_state.view = view() | {"round": round}


def view() -> dict[str, float]:
    """The browser's view, as last reported."""
    if "view" not in st.session_state:
        asked = st.query_params.get("round", "")
        st.session_state.view = {"round": int(asked[:9])} if asked.isdecimal() else {}
    return st.session_state.view


def current_round(rounds: int) -> int:
    """The round on show, on a page that follows it; 0 only for a run with no rounds."""
    return min(max(round(view().get("round", 1)), 1), rounds)


def keep_link(page: str, report: bool) -> None:
    """Put the settings in the address bar, and have the browser add its view."""
    current = settings()
    # Only on news: a rerun from the Back button must find the old link untouched.
    if st.session_state.get("linked") != (page, current):
        parameters = st.query_params.to_dict()
        if Settings.from_link(parameters) != current:
            others = {name: text for name, text in parameters.items() if name not in OPTIONS}
            st.query_params.from_dict(current.link() | others)
        st.session_state.linked = (page, current)
    data = {
        "address": [page, current.link(), sorted(st.query_params)],  # any change redraws the link
        "report": report,
        "known": view(),
        "seek": st.session_state.get("seek"),
    }
    _link(data=data, key="link", on_view_change=_reported, on_revisit_change=_revisited)


def _reported() -> None:
    st.session_state.view = dict(st.session_state.link.view or {})


def _revisited() -> None:
    if (parameters := st.session_state.link.revisit) is not None:
        use(Settings.from_link(parameters))
