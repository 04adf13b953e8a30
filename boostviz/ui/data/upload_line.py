"""The line of controls for uploading: a training file, a test file and the label column."""

from __future__ import annotations

import streamlit as st

from boostviz.data.dataset import Dataset
from boostviz.data.load import read_table
from boostviz.figures.words import count
from boostviz.settings import AUTOMATIC, Settings
from boostviz.ui import cache, state
from boostviz.ui.data import guesses, session
from boostviz.ui.data.refusal import show_refusal
from boostviz.ui.data.uploads import File, Loaded, Uploads

PASTED_NAME = "pasted.txt"
FORMATS = "CSV or other delimited text, Excel, ODS or Parquet"


def upload_line(settings: Settings, from_link: bool) -> Loaded | None:
    """Draw the controls, and return the files in use."""
    uploads = _settle(settings)
    loaded = uploads.loaded
    test = uploads.early_test or (loaded.request.test if loaded else None)
    with st.container(key="upload-line", horizontal=True, vertical_alignment="center"):
        session.uploader("Training file", "source-file", loaded.request.source if loaded else None)
        _paste_menu()
        with st.container(horizontal=True, width="content", vertical_alignment="center", gap=None):
            waiting = " (waiting for its training file)" * bool(uploads.early_test)
            session.uploader(f"Test file{waiting}", "test-file", test)
            if test:
                st.button("Remove", on_click=_remove_test, type="tertiary", key="remove-test")
        if loaded and (reading := loaded.data.reading):
            names = loaded.table.names
            guesses.guess(loaded.request, "label", reading.label, names, "line", width=260)
            st.caption(_size(loaded.data), width="content")
    if uploads.attempt and uploads.refusal:
        show_refusal(uploads, uploads.attempt, uploads.refusal)
    elif not loaded:
        needed = "This link holds settings but no rows, so the file is needed. " * from_link
        st.info(
            f"{needed}Upload a table with one row for each example and a column for its class: "
            f"{FORMATS}. A test file is optional. Files stay in memory, for this tab only."
        )
        _warm_up_reader()
    return loaded


@st.cache_resource(show_spinner=False)
def _warm_up_reader() -> None:
    """Its libraries take a quarter of a second to load, which passes while a file is chosen."""
    read_table(b"a,b\n1,2")


def _settle(settings: Settings) -> Uploads:
    _take_new_files()
    before = session.uploads()
    with st.container(key="reading"), st.spinner("Reading the file"):
        uploads = before.settled(test_share=settings.test_share, seed=settings.seed)
        # Inside the spinner, whose end is where a newer click would discard the work.
        session.keep(uploads)
        if before.loaded and uploads.loaded and uploads.loaded is not before.loaded:
            state.use(settings_for(settings, before.loaded, uploads.loaded))
            cache.forget_private()
    if state.settings() != settings:
        st.rerun()  # the link and the controls above were drawn from the old settings
    return uploads


def settings_for(settings: Settings, before: Loaded, after: Loaded) -> Settings:
    """Settings name features and classes by position, which other columns would make wrong."""
    old, new = before.data, after.data
    same_file = before.request.source is after.request.source
    if same_file and (old.feature_names, old.classes) == (new.feature_names, new.classes):
        return settings
    chosen = {n for f, n in enumerate(old.feature_names) if same_file and f in settings.features}
    features = tuple(f for f, name in enumerate(new.feature_names) if name in chosen)
    return settings.change(features=features, x=AUTOMATIC, y=AUTOMATIC, focus=0)


def _take_new_files() -> None:
    # Not in callbacks: a second upload can cut short the rerun of the first.
    for name, put in (("source-file", Uploads.with_source), ("test-file", Uploads.with_test)):
        if file := session.take(name):
            session.keep(put(session.uploads(), file))


def _paste_menu() -> None:
    def pasted() -> None:
        file = File(PASTED_NAME, st.session_state.pasted.encode(errors="replace"))
        session.keep(session.uploads().with_source(file))
        st.session_state["paste-menu"] = False

    menu = st.popover("Paste", key="paste-menu", on_change="rerun")
    with menu, st.form("paste", border=False, width=460):
        st.text_area("Rows copied from a spreadsheet or a text file", key="pasted", height=220)
        st.form_submit_button("Use these rows", on_click=pasted, type="primary")


def _remove_test() -> None:
    session.keep(session.uploads().with_test(None))


def _size(data: Dataset) -> str:
    rows = f"{len(data.X):,} training, {count(len(data.X_test), 'test row')}"
    return f"{rows} · {count(data.X.shape[1], 'feature')}"
