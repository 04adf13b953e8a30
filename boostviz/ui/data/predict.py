"""Upload rows that have no label, and get the run's predictions."""

from __future__ import annotations

from functools import partial

import streamlit as st

from boostviz.data.dataset import DataError
from boostviz.data.save import to_csv
from boostviz.export.predictions import predict_file
from boostviz.figures.words import count
from boostviz.text.formats import quoted
from boostviz.ui.current import Current
from boostviz.ui.data import session
from boostviz.ui.data.preview import preview, show_notes
from boostviz.ui.data.uploads import File
from boostviz.ui.jobs import remembered
from boostviz.ui.text import plain

HEAVY_BYTES = 2**20


def predict_section(current: Current) -> None:
    if new := session.take("new-rows"):
        st.session_state.new_rows = new
    file: File | None = st.session_state.get("new_rows")
    source, rounds = current.source, current.run.model.best_round_
    reading = source.reading
    needed = [c.name for c in reading.columns if c.used] if reading else source.feature_names
    st.markdown(
        f"Upload rows, and the ensemble of {count(rounds, 'round')} predicts their classes. They "
        f"need no label, but these columns, by name or in order: {plain(quoted(needed, 8))}."
    )
    session.uploader("Rows to predict", "new-rows", file)
    if file:
        _show_predictions(current, file)


def _show_predictions(current: Current, file: File) -> None:
    predict = partial(predict_file, current.settings, current.source, current.run, file.content)
    heavy = len(file.content) > HEAVY_BYTES
    try:
        # Private even when the run is on built-in data, which `current.remember` would share.
        key = (current.settings, current.own, file)
        predictions = remembered(
            "predictions", key, predict, private=True, label="Predicting", heavy=heavy
        )
    except DataError as error:
        st.error(f"**{plain(file.name)}**: {plain(error)}")
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        st.download_button(
            "Download predictions",
            lambda: to_csv(predictions.table),
            "predictions.csv",
            on_click="ignore",
            type="primary",
        )
        tally = [f"{rows:,} {quoted([name])}" for name, rows in predictions.counts.items()]
        st.markdown(plain(f"Predicted {', '.join(tally)}."))
    show_notes(predictions.notes)
    preview(predictions.table, "row")
