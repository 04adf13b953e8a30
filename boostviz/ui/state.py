"""A visitor's settings and round, and the link that holds them.

The server owns the settings. The browser owns the view (round, speed and switches), so that
playback needs no round trip; it reports the view only to pages that ask.
"""

from __future__ import annotations

import time
from collections.abc import Collection
from typing import Any, Literal

import streamlit as st
from streamlit.components.v2 import component

from boostviz.player.code import script
from boostviz.settings import OPTIONS, Settings
from boostviz.ui.browser import SCRIPTS
from boostviz.ui.buttons import button_row

BOUND = ("section", "move")  # Streamlit keeps these in the link itself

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


def current_round(rounds: int, opens_on: int = 1) -> int:
    """The round on show, on a page that follows it; 0 only for a run with no rounds."""
    return min(max(round(view().get("round", opens_on)), 1), rounds)


def choose(name: Literal["section", "move"], options: Collection[str]) -> str:
    """A row of buttons for one of a page's views, which is kept in the link."""
    return button_row(name.capitalize(), options, key=name, bind="query-params")


def keep_parameter(name: str, text: str) -> None:
    """Put a page's own parameter in the link. Empty text takes it out."""
    if not text:
        st.query_params.pop(name, None)
    elif st.query_params.get(name) != text:
        st.query_params[name] = text


def link_settings(page: str) -> None:
    """Put the settings in the address bar."""
    current = settings()
    # Only on news: a rerun from the Back button must find the old link untouched.
    if st.session_state.get("linked") != (page, current):
        parameters = st.query_params.to_dict()
        if Settings.from_link(parameters) != current:
            others = {k: text for k, text in parameters.items() if k not in (*OPTIONS, *BOUND)}
            st.query_params.from_dict(current.link() | others)
        st.session_state.linked = (page, current)


def link_view(page: str, report: bool) -> None:
    """Have the browser add its view. Call it last, since the server's writes drop the view."""
    parameters = st.query_params.to_dict()
    data = {
        "address": [page, parameters],  # any change redraws the link
        "differs": Settings.from_link(parameters) != settings(),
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
