"""The Data page: the rows at a glance, how their file was read, and predictions for new ones."""

from __future__ import annotations

from pathlib import Path

import pandas as pd
import streamlit as st

from boostviz.data.dataset import Dataset, unique_names
from boostviz.figures.data_overview import missing_cells, overview_scene
from boostviz.figures.words import count
from boostviz.ui import controls, state
from boostviz.ui.current import Current
from boostviz.ui.data import session
from boostviz.ui.data.columns import reading_section
from boostviz.ui.data.predict import predict_section
from boostviz.ui.data.preview import preview, show_notes
from boostviz.ui.text import plain

MOST_NOTES = 3


def data_page(current: Current) -> None:
    st.html(Path(__file__).with_name("data.css"))
    loaded = session.uploads().loaded if state.settings().dataset == "upload" else None
    sections = ["Overview", *["Reading and columns"] * bool(loaded), "Predict"]
    with st.container(key="data-page"):
        with st.container(horizontal=True, vertical_alignment="center"):
            section = state.choose("section", sections)
            st.markdown(_summary(current))
        if section == "Predict":
            predict_section(current)
        elif loaded and section != "Overview":
            reading_section(loaded)
        else:
            _overview(current)


def _summary(current: Current) -> str:
    source = current.source
    gaps = current.remember("missing cells", lambda _: sum(missing_cells(source).values()))
    return (
        f"**{count(len(source.X) + len(source.X_test), 'row')}** ({len(source.X_test):,} for "
        f"testing), {count(source.X.shape[1], 'feature')}, {len(source.classes)} classes, "
        f"{count(gaps, 'missing cell') if gaps else 'no missing cells'}."
    )


def _overview(current: Current) -> None:
    source, notes = current.source, current.run.data.notes
    read, reduced = source.notes, notes[len(source.notes) :]
    unseen = len(read[MOST_NOTES:])
    more = [f"{unseen:,} more under “Reading and columns”."] * bool(unseen)
    about = [] if current.own else [current.settings.source.about]
    if about or read:
        st.caption(plain(" ".join([*about, *read[:MOST_NOTES], *more])))
    if current.settings.dataset == state.settings().dataset:
        _feature_choices(current)
    show_notes(reduced)
    current.show("data", lambda _: overview_scene(current.run, source))
    preview(_training_rows(source), "training row")


def _feature_choices(current: Current) -> None:
    with st.container(key="feature-choices", horizontal=True):
        controls.feature_controls(current.source.feature_names, place="page-")
        if len(current.offered_features) > 2:
            controls.axis_controls(current, "page-")


def _training_rows(data: Dataset) -> pd.DataFrame:
    if data.table is not None:
        return data.table
    *features, label = unique_names([*data.feature_names, "class"])
    table = pd.DataFrame(data.X, pd.RangeIndex(1, len(data.X) + 1), features)
    table[label] = data.y
    if data.flipped is not None:
        table["label flipped"] = data.flipped
    return table
