"""What every page has: navigation, the controls, the link, and the run."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from html import escape
from pathlib import Path
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from boostviz.text import app as text
from boostviz.ui import browser, cache, controls, host, jobs, menus, state
from boostviz.ui.current import Current, Rows
from boostviz.ui.draw.desk import drawing_desk
from boostviz.ui.rate import suit_rate
from boostviz.ui.upload.line import upload_line
from boostviz.ui.widgets import explained, plain

PAGES = {
    "explore": "app.py",
    "data": "pages/1_Data.py",
    "steps": "pages/2_Step_by_step.py",
    "diagnose": "pages/3_Diagnose.py",
    "compare": "pages/4_Compare.py",
    "lessons": "pages/5_Lessons.py",
}
MENU_STYLE: dict[str, Any] = {"type": "tertiary", "size": "medium"}
HERE = Path(__file__).parent


def show_page(page: str, view: Callable[[Current], None], follows_round: bool = False) -> None:
    """A page about the current run. One that `follows_round` reruns when the round changes."""
    with _frame(page, follows_round):
        _, current = _controls_and_run()
        with st.container(key="body"), explained():
            if current:
                view(current)


def show_rows_page(page: str, view: Callable[[Rows], None]) -> None:
    """A page about the newest rows. They are a `Current` if a run could be fitted to them."""
    with _frame(page):
        rows, current = _controls_and_run()
        with st.container(key="body"), explained():
            if shown := rows or current:
                view(shown)


def show_plain_page(page: str, view: Callable[[], None]) -> None:
    """A page that brings its own runs, and so has no controls."""
    with _frame(page), st.container(key="body"), explained():
        view()


@contextmanager
def _frame(page: str, follows_round: bool = False) -> Iterator[None]:
    with jobs.answering():
        st.set_page_config(text.PAGE_TITLE(page=text.PAGES[page]()), layout="wide")
        state.open_page(page)
        follows_round = follows_round or bool(st.session_state.get("menu-share"))
        st.html(HERE / "frame.css")
        if state.presenting():
            st.html(HERE / "presenter.css")
        with st.container(key="link-writer"):
            state.send(sent := state.for_browser(follows_round))
        cache.reserve_progress_bar()
        with st.container(
            key="navigation", horizontal=True, vertical_alignment="center", gap="xsmall"
        ):
            if not state.presenting():
                _navigation(page)
        yield
        if state.for_browser(follows_round) != sent:
            st.rerun()
        with explained(), st.container(key="unseen"):
            # Last, so that the page is on screen while these five megabytes travel.
            browser.send_plotly()
        with st.container(key="download"), explained():
            browser.send_download()


def _navigation(page: str) -> None:
    st.html('<h1 class="brand">boost<span>viz</span></h1>', width="content")
    with st.container(key="pages", horizontal=True, width="content"):
        for other, path in PAGES.items():
            st.page_link(path, label=text.PAGES[other](), query_params=state.link_to(other))
    if page == "explore":
        st.html(f'<p class="hint">{escape(text.HINT())}</p>')
    else:
        st.space("stretch")
    menu = st.popover(text.SHARE(), key="menu-share", on_change=state.ask_for_view, **MENU_STYLE)
    if menu.open:
        with menu, explained():
            menus.share_menu()


def _controls_and_run() -> tuple[Rows | None, Current | None]:
    """The rows that the settings ask for, and their run or else the last one."""
    bar = st.container(key="controls", horizontal=True, vertical_alignment="center")
    if not state.presenting():
        with bar:
            controls.main_controls()
    rows: Rows | None = None
    last: Current | None = st.session_state.get("current")
    # One container whatever it holds, so that the player below keeps its place and its zoom.
    with st.container(key="notices"):
        with explained():
            rows = _rows(last)
        fitting = st.container(key="fitting")
    # Before the fit, so that a long or failing one leaves the means to undo it.
    download = _menus(bar, rows) if not state.presenting() else None
    with fitting:
        with explained():
            if rows and (fitted := Current.fitted(rows)):
                rows = last = st.session_state.current = fitted
        if last and last is not rows:
            st.caption(plain(text.STILL_SHOWING(name=last.name)))
    if download and download.open:
        with download, explained():
            menus.download_menu(last)
    return rows, last


def _rows(last: Current | None) -> Rows | None:
    own, settings = None, state.settings()
    if settings.source.make is None:
        host.release_on_leaving()
        own = upload_line() if settings.dataset == "upload" else drawing_desk(last)
        if own is None:
            return None
    else:
        suit_rate(regression=False)
    controls.follow_axes(Rows.of(state.settings(), own))
    return Rows.of(state.settings(), own)


def _menus(bar: DeltaGenerator, rows: Rows | None) -> Any:
    """Draws the menus of settings, and returns the Download menu, which needs the run."""
    fills = {
        "data": controls.data_controls,
        "algorithm": controls.algorithm_controls,
        "view": controls.view_controls,
    }
    with bar, st.container(key="menus", horizontal=True, width="content"):
        opened = {
            name: st.popover(label(), key=f"menu-{name}", on_change="rerun", **MENU_STYLE)
            for name, label in text.MENUS.items()
        }
    for name, fill in fills.items():
        if opened[name].open:
            with opened[name], explained():
                fill(rows)
    return opened["download"]
