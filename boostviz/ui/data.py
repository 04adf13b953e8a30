"""The Data page: the rows at a glance, how their file was read, and predictions for new ones."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from boostviz.analysis.plane import Space, first_features
from boostviz.data.dataset import DataError, Dataset, unique_names
from boostviz.data.load import TYPES, Column, briefs
from boostviz.data.save import to_csv
from boostviz.export.predictions import predict_file
from boostviz.figures.data import missing_cells, overview_scene
from boostviz.text import Plural
from boostviz.text import app as text
from boostviz.text.formats import FEATURES, ROUNDS, ROWS, clipped, listed, quoted, sentences
from boostviz.ui import browser, cache, controls, state
from boostviz.ui.current import Current, Rows
from boostviz.ui.upload import widgets
from boostviz.ui.upload.uploads import File, Loaded, Request
from boostviz.ui.widgets import as_label, bound, linked_choice, linked_page, plain

MOST_ROWS = 1000
MOST_CELLS = 30_000
MOST_NOTES = 30
COLUMNS_PER_PAGE = 25
LONGEST_NAME = 60


def data_page(rows: Rows) -> None:
    st.html(widgets.STYLES)
    loaded = widgets.uploads().loaded
    if not (loaded and loaded.data is rows.source):
        loaded = None
    sections = {name: label() for name, label in text.DATA_SECTIONS.items()}
    if loaded is None:
        del sections["reading-and-columns"]
    with st.container(key="data-page"):
        with st.container(horizontal=True, vertical_alignment="center"):
            section = linked_choice("section", text.SECTION(), sections)
            st.markdown(_size(rows))
        if section == "predict":
            _predict(rows)
        elif loaded and section != "overview":
            _reading(loaded)
        else:
            _overview(rows)


def _size(rows: Rows) -> str:
    source = rows.source
    gaps = rows.cached("missing", lambda _: sum(missing_cells(source).values()), depends_on="data")
    return text.DATA_SIZE(
        rows=ROWS(len(source.X) + len(source.X_test)),
        test_rows=len(source.X_test),
        features=FEATURES(source.X.shape[1]),
        classes=len(source.classes),
        missing=text.MISSING_CELLS(gaps) if gaps else text.NO_MISSING_CELLS(),
    )


def _overview(rows: Rows) -> None:
    source, settings = rows.source, rows.settings
    data = rows.run.data if isinstance(rows, Current) else rows.data
    if not rows.own:
        st.caption(plain(settings.source.about))
    if settings.dataset == state.settings().dataset:
        with st.container(key="feature-choices", horizontal=True):
            controls.feature_controls(rows, place="page-")
            if len(rows.data.feature_names) > 2:
                controls.axis_controls(rows, "page-")
    _show_notes(data.notes)
    if isinstance(rows, Current):
        shown = rows.run.shown
    else:
        shown = first_features(range(data.X.shape[1]), settings.x, settings.y)
    rows.show("data", lambda _: overview_scene(data, Space(data).plane(*shown), source), shown)
    _preview(_training_rows(source), text.TRAINING_ROWS)


def _training_rows(data: Dataset) -> pd.DataFrame:
    if data.table is not None:
        return data.table
    *features, label = unique_names([*data.feature_names, text.CLASS_COLUMN()])
    table = pd.DataFrame(data.X, data.row_numbers, features)
    table[label] = data.y
    if data.flipped is not None:
        table[text.FLIPPED_COLUMN()] = data.flipped
    return table


def _reading(loaded: Loaded) -> None:
    """How the file was read, with a widget to overrule each guess."""
    request, reading = loaded.request, loaded.data.reading
    assert reading
    with st.container(horizontal=True, vertical_alignment="bottom"):
        widgets.parsing_guesses(request, reading, "page")
        if reading.format == "text":
            widgets.guess(request, "decimal", reading.decimal, place="page")
        if reading.day_first is not None:
            widgets.guess(request, "day_first", reading.day_first, place="page")
        if reading.positive is not None:
            classes = sorted(loaded.data.classes[:2], key=str)
            widgets.guess(request, "positive", reading.positive, classes, "page")
        if request.options:
            afresh = widgets.uploads().trying(Request(request.source, request.test))
            st.button(text.GUESS_AGAIN(), on_click=widgets.keep, args=(afresh,))
    _show_notes(loaded.data.notes)
    st.markdown(text.COLUMNS_HEADING())
    first = COLUMNS_PER_PAGE * linked_page("page", -(-len(reading.columns) // COLUMNS_PER_PAGE))
    with st.container(key="columns"):
        for place, column in list(enumerate(reading.columns))[first : first + COLUMNS_PER_PAGE]:
            _column_line(loaded, place, column, column.name == reading.label)


def _column_line(loaded: Loaded, place: int, column: Column, is_label: bool) -> None:
    def binding(option: str, value: Any, options: Sequence[str] | None = None) -> dict[str, Any]:
        def changed(chosen: Any) -> None:
            widgets.tell(loaded.request, option, {column.name: chosen})

        return bound(f"{option}-{place}", value, changed, options)

    name = clipped(column.name, LONGEST_NAME)
    hidden: dict[str, Any] = {"label_visibility": "collapsed", "disabled": is_label}
    with st.container(key=f"column-{place}", horizontal=True, vertical_alignment="center"):
        st.checkbox(text.USE_COLUMN(name=as_label(name)), **hidden, **binding("use", column.used))
        st.markdown(plain(name), width=200)
        st.selectbox(
            text.TYPE_OF_COLUMN(name=as_label(name)),
            format_func=lambda kind: text.COLUMN_TYPES[kind](),
            width=120,
            **hidden,
            **binding("types", column.type, TYPES),
        )
        if column.merged or column.mergeable:
            st.checkbox(text.MERGE_SPELLINGS(), **binding("merge", column.merged))
        values = loaded.table.columns[column.name].values
        st.caption(
            sentences(
                text.THE_LABEL() * is_label,
                text.LEFT_OUT(reason=plain(column.reason)) * (not column.used and not is_label),
                text.GIVES_FEATURES(len(column.encoded)) * bool(column.encoded),
                text.HAS_MISSING(column.missing) * bool(column.missing),
                plain(quoted(filter(None, values[:4].to_pylist())) + ", …" * (len(values) > 4)),
            )
        )


def _predict(current: Rows) -> None:
    if not isinstance(current, Current):
        st.info(text.NO_MODEL_TO_PREDICT())
        return
    if new := widgets.take("new-rows"):
        st.session_state.new_rows = new
    file: File | None = st.session_state.get("new_rows")
    source, reading = current.source, current.source.reading
    needed = [c.name for c in reading.columns if c.used] if reading else source.feature_names
    rounds = ROUNDS(current.run.best_round)
    st.markdown(plain(text.UPLOAD_TO_PREDICT(rounds=rounds, columns=quoted(needed, 8))))
    widgets.uploader(text.ROWS_TO_PREDICT(), "new-rows", file)
    if file is None:
        return
    predict = partial(predict_file, current.settings, source, current.run, file.content)
    task = current.task("predictions", predict, file, label=text.PREDICTING)
    try:
        predictions = cache.cached(replace(task, private=True))  # even on built-in data
    except DataError as error:
        st.error(text.ABOUT_FILE(name=plain(file.name), message=plain(error)))
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        browser.download_button(
            text.DOWNLOAD_PREDICTIONS(),
            "predictions.csv",
            lambda _: to_csv(predictions.table),
            type="primary",
        )
        counts = (text.OF_CLASS(n=n, name=quoted([name])) for name, n in predictions.counts.items())
        noted = briefs(predictions.notes)
        told = text.PREDICTED(counts=listed(counts, 50))
        st.markdown(plain(sentences(told, noted and text.NOTED(briefs=noted))))
    _show_notes(predictions.notes)
    _preview(predictions.table, ROWS)


def _preview(table: pd.DataFrame, counted: Plural) -> None:
    top = table.head(min(MOST_ROWS, MOST_CELLS // table.shape[1]))
    message = text.FIRST_ROWS if len(top) < len(table) else text.ALL_ROWS
    caption = message(n=len(top), rows=counted(len(table)))
    st.caption(caption)
    st.dataframe(top, placeholder=text.MISSING(), alt=caption)


def _show_notes(notes: Sequence[str]) -> None:
    lines = [plain(note) for note in notes[:MOST_NOTES]]
    if len(notes) > MOST_NOTES:
        lines.append(text.MORE_NOTES(n=len(notes) - MOST_NOTES))
    if lines:
        st.caption("  \n".join(lines))
