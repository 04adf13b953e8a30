"""What every page has: navigation, the controls, the link, and the run."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

import streamlit as st

from boostviz.data.dataset import DataError
from boostviz.ui import browser, controls, jobs, own_data, state
from boostviz.ui.current import Current
from boostviz.ui.downloads import download_menu
from boostviz.ui.share import share_menu
from boostviz.ui.text import plain

PAGES = {
    "Explore": "app.py",
    "Data": "pages/1_Data.py",
    "Step by step": "pages/2_Step_by_step.py",
    "Diagnose": "pages/3_Diagnose.py",
    "Compare": "pages/4_Compare.py",
    "Lessons": "pages/5_Lessons.py",
}
MENUS = {
    "Data options": controls.data_controls,
    "Algorithm": controls.algorithm_controls,
    "View": controls.view_controls,
    "Download": download_menu,
}
HINT = "AdaBoost lets many simple rules vote, each aimed at earlier mistakes. Press Play."
HERE = Path(__file__).parent


@jobs.answering()
def show_page(name: str, view: Callable[[Current], None], follows_round: bool = False) -> None:
    """A page about the current run. One that `follows_round` reruns when the round changes."""
    presenting = _open(name)
    bar = st.container(key="controls", horizontal=True, vertical_alignment="center")
    if not presenting:
        with bar:
            controls.main_controls()
    # One container whatever it holds, so that the player below keeps its place and its zoom.
    with st.container(key="notices"):
        current = _current_run(name)
    if not presenting:
        with bar, st.container(horizontal=True, width="content", gap="xsmall"):
            for label, fill in MENUS.items():
                menu = st.popover(label, key=f"menu-{label}", on_change="rerun")
                if menu.open:
                    with menu:
                        fill(current)
    with st.container(key="body"):
        if current:
            view(current)
    _close(name, follows_round)


@jobs.answering()
def show_plain_page(name: str, view: Callable[[], None]) -> None:
    """A page that brings its own runs, and so has no controls."""
    _open(name)
    with st.container(key="body"):
        view()
    _close(name, follows_round=False)


def _open(name: str) -> bool:
    st.set_page_config(f"{name} · boostviz", layout="wide")
    presenting = st.query_params.get("present") == "1"
    st.html(HERE / "frame.css")
    if presenting:
        st.html(HERE / "presenter.css")
    state.link_settings(name)
    jobs.reserve_progress_bar()
    with st.container(key="navigation", horizontal=True, vertical_alignment="center", gap="xsmall"):
        if not presenting:
            _navigation(name)
    return presenting


def _navigation(name: str) -> None:
    st.html('<h1 class="brand">boost<span>viz</span></h1>', width="content")
    link = state.settings().link()
    for label, path in PAGES.items():
        st.page_link(path, label=label, query_params=link)
    if name == "Explore":
        st.html(f'<p class="hint">{HINT}</p>')
    else:
        st.space("stretch")
    menu = st.popover("Share", key="menu-Share", on_change="rerun", type="tertiary")
    if menu.open:
        with menu:
            share_menu(name)


def _close(name: str, follows_round: bool) -> None:
    with st.container(key="unseen"):
        state.link_view(name, follows_round or bool(st.session_state.get("menu-Share")))
        # Last, so that the page is on screen while these five megabytes travel.
        browser.send_plotly()


def _current_run(page: str) -> Current | None:
    """The run for the visitor's settings or, where there can be none yet, the one before it."""
    settings = state.settings()
    before: Current | None = st.session_state.get("current")
    try:
        own = None if settings.source.make else own_data.supply(settings, page, before)
        if own or settings.source.make:
            st.session_state.current = Current.of(settings, own)
            return st.session_state.current
    except DataError as error:
        st.error(plain(error))
    if before:
        st.caption(f"Still showing the last run, on {plain(before.settings.source.label)}.")
    return before
