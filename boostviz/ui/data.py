"""The Data page: the rows at a glance, how their file was read, and predictions for new ones."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from boostviz.analysis.plane import Space, first_features
from boostviz.data.dataset import DataError
from boostviz.data.load import TYPES, Column, briefs
from boostviz.data.save import row_frame, to_csv
from boostviz.experiment import Run
from boostviz.explain.diagnose import threshold_scale
from boostviz.export.predictions import Predictions, Threshold, predict_file, predict_test_rows
from boostviz.figures.data import missing_cells, overview_scene
from boostviz.progress import Progress
from boostviz.text import Plural
from boostviz.text import app as text
from boostviz.text.formats import (
    FEATURES,
    ROUNDS,
    ROWS,
    amount,
    clipped,
    listed,
    percent,
    quoted,
    sentences,
    significant,
)
from boostviz.ui import browser, cache, controls, state
from boostviz.ui.current import Current, Rows
from boostviz.ui.rows import why_link
from boostviz.ui.upload import widgets
from boostviz.ui.upload.uploads import File, Loaded
from boostviz.ui.widgets import as_label, bound, linked_choice, linked_page, plain

MOST_ROWS = 1000
MOST_CELLS = 30_000
MOST_NOTES = 30
COLUMNS_PER_PAGE = 25
LONGEST_NAME = 60
LARGEST_SCORE = 1e9
DIAGNOSE_PAGE = "pages/3_Diagnose.py"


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
            _predict(rows, loaded)
        elif loaded and section != "overview":
            _reading(loaded)
        else:
            _overview(rows)


def _size(rows: Rows) -> str:
    source = rows.source
    gaps = rows.cached("missing", lambda _: sum(missing_cells(source).values()), depends_on="data")
    return (text.DATA_SIZE if source.classes else text.DATA_SIZE_NUMBER)(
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
    table = source.table
    if table is None:
        table = row_frame(source, test=False)
        if source.flipped is not None:
            table[(text.FLIPPED_COLUMN if source.classes else text.OUTLIER_COLUMN)()] = (
                source.flipped
            )
    _preview(table, len(table), text.TRAINING_ROWS, "training", placeholder=text.MISSING())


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
        if request.guesses:
            afresh = widgets.uploads().trying(request.with_guesses({}))
            st.button(text.GUESS_AGAIN(), on_click=widgets.keep, args=(afresh,))
    _show_notes(loaded.data.notes)
    st.markdown(text.COLUMNS_HEADING())
    first = COLUMNS_PER_PAGE * linked_page("page", -(-len(reading.columns) // COLUMNS_PER_PAGE))
    with st.container(key="columns"):
        for place, column in list(enumerate(reading.columns))[first : first + COLUMNS_PER_PAGE]:
            _column_line(loaded, place, column, column.name == reading.label)


def _column_line(loaded: Loaded, place: int, column: Column, is_label: bool) -> None:
    old_name = loaded.table.names[place]

    def binding(option: str, value: Any, options: Sequence[str] | None = None) -> dict[str, Any]:
        def changed(chosen: Any) -> None:
            # The next name is often typed before the page has caught up with the last.
            widgets.tell(widgets.uploads().latest or loaded.request, option, {old_name: chosen})

        return bound(f"{option}-{place}", value, changed, options)

    name = clipped(column.name, LONGEST_NAME)
    hidden: dict[str, Any] = {"label_visibility": "collapsed", "disabled": is_label}
    with st.container(key=f"column-{place}", horizontal=True, vertical_alignment="center"):
        st.checkbox(text.USE_COLUMN(name=as_label(name)), **hidden, **binding("use", column.used))
        st.text_input(
            text.NAME_OF_COLUMN(name=as_label(clipped(old_name, LONGEST_NAME))),
            label_visibility="collapsed",
            autocomplete="off",
            width=200,
            **binding("rename", column.name),
        )
        st.selectbox(
            text.TYPE_OF_COLUMN(name=as_label(name)),
            format_func=lambda kind: text.COLUMN_TYPES[kind](),
            width=120,
            **hidden,
            **binding("types", column.type, TYPES),
        )
        if column.merged or column.mergeable:
            st.checkbox(text.MERGE_SPELLINGS(), **binding("merge", column.merged))
        values = loaded.table.columns[old_name].values
        st.caption(
            sentences(
                text.THE_LABEL() * is_label,
                plain(text.OLD_NAME(name=quoted([old_name]))) * (old_name != column.name),
                text.LEFT_OUT(reason=plain(column.reason)) * (not column.used and not is_label),
                text.GIVES_FEATURES(len(column.encoded)) * bool(column.encoded),
                text.HAS_MISSING(column.missing) * bool(column.missing),
                plain(quoted(filter(None, values[:4].to_pylist())) + ", …" * (len(values) > 4)),
            )
        )
    uploads = widgets.uploads()
    if uploads.attempt and uploads.refusal and uploads.attempt.source is loaded.request.source:
        tried = uploads.attempt.options.get("rename", {}).get(old_name, column.name)
        if tried != column.name:  # the message at the top of the page may be out of sight
            st.error(plain(uploads.refusal))


def _predict(current: Rows, loaded: Loaded | None) -> None:
    if not isinstance(current, Current):
        st.info(text.NO_MODEL_TO_PREDICT())
        return
    if new := widgets.take("new-rows"):
        st.session_state.new_rows = new
    file: File | None = st.session_state.get("new_rows")
    source, reading = current.source, current.source.reading
    needed = [c.name for c in reading.columns if c.used] if reading else source.feature_names
    rounds = ROUNDS(current.run.best_round)
    invitation = text.UPLOAD_TO_PREDICT if source.classes else text.UPLOAD_TO_PREDICT_NUMBER
    st.markdown(plain(invitation(rounds=rounds, columns=quoted(needed, 8))))
    with st.container(horizontal=True, vertical_alignment="center"):
        widgets.uploader(text.ROWS_TO_PREDICT(), "new-rows", file)
        if file:
            forget = partial(st.session_state.update, new_rows=None)
            st.button(text.REMOVE(), "remove-new-rows", on_click=forget, type="tertiary")
    threshold = _threshold(current.run) if source.classes else None
    if source.classes:
        with st.container(key="threshold"):
            st.markdown(plain(_threshold_in_force(current.run, threshold)))
            roc = state.link_to("diagnose") | {"section": "roc"}
            st.page_link(DIAGNOSE_PAGE, label=text.CHANGE_THRESHOLD(), query_params=roc)
    if file is None and not len(source.X_test):
        return

    def predict(progress: Progress, most_rows: int | None = None) -> Predictions:
        model = current.settings, source, current.run
        if file:
            return predict_file(*model, file.content, progress, threshold, most_rows)
        test = loaded.test_source if loaded else None
        return predict_test_rows(*model, test, progress, threshold, most_rows)

    first_rows = partial(predict, most_rows=MOST_ROWS)
    task = current.task("predictions", first_rows, file, threshold, label=text.PREDICTING)
    try:
        predictions = cache.cached(replace(task, private=True))  # even on built-in data
    except DataError as error:
        name = file.name if file else current.name
        st.error(text.ABOUT_FILE(name=plain(name), message=plain(error)))
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        browser.download_button(
            text.DOWNLOAD_PREDICTIONS() if file else text.DOWNLOAD_TEST_PREDICTIONS(),
            "predictions.csv" if file else "test-predictions.csv",
            lambda progress: to_csv(predict(progress).table),
            type="primary",
        )
        told, noted = _predicted(predictions), briefs(predictions.notes)
        st.markdown(plain(sentences(told, noted and text.NOTED(briefs=noted))))
    _show_notes(predictions.notes)
    counted, row_set = (ROWS, "") if file else (text.TEST_ROWS, "test")
    table = predictions.answers_first
    ours = table[predictions.answers].select_dtypes(float)
    decimals = dict.fromkeys(
        ours, st.column_config.NumberColumn(format="%.4f" if source.classes else "%.6g")
    )
    _preview(table, predictions.rows, counted, row_set, column_config=decimals, placeholder="")
    st.caption(text.REASONS_HINT() if source.classes else text.NUMBER_REASONS_HINT())


def _predicted(predictions: Predictions) -> str:
    if predictions.span:
        low, high = map(amount, predictions.span)
        return text.PREDICTED_RANGE(low=low, high=high)
    counts = [text.OF_CLASS(n=n, name=quoted([name])) for name, n in predictions.counts.items()]
    return text.PREDICTED(counts=listed(counts, 50)) if counts else ""


def _threshold(run: Run) -> Threshold | None:
    """The one that Diagnose left in the link."""
    classes = run.ensemble.n_classes
    low, high = (-LARGEST_SCORE, LARGEST_SCORE) if classes == 2 else (0, 1)
    value = state.get_number(threshold_scale(run), np.nan, low, high)
    if np.isnan(value):
        return None
    commonest = int(np.bincount(run.data.codes).argmax())
    code = 1 if classes == 2 else state.get_number("class", commonest, 0, classes - 1)
    return Threshold(code, value)


def _threshold_in_force(run: Run, threshold: Threshold | None) -> str:
    two, names = run.ensemble.n_classes == 2, run.data.class_names
    if threshold is None:
        return text.THRESHOLD_IN_FORCE["usual" if two else "none"](name=quoted(names[1:2]))
    return text.THRESHOLD_IN_FORCE[threshold_scale(run)](
        name=quoted([names[threshold.code]]),
        threshold=significant(threshold.value, 4),
        probability=two and percent(run.ensemble.probabilities(threshold.value)[1]),
    )


def _preview(table: pd.DataFrame, rows: int, counted: Plural, row_set: str, **shown: Any) -> None:
    """The first of `rows` rows. Those of the "training" or "test" set can be ticked and opened."""
    top = table.head(min(MOST_ROWS, MOST_CELLS // table.shape[1]))
    message = text.FIRST_ROWS if len(top) < rows else text.ALL_ROWS
    caption = message(n=len(top), rows=counted(rows))
    line = st.container(key="above-rows", horizontal=True, vertical_alignment="center")
    line.caption(caption, width="content")
    shown["alt"] = caption
    if not row_set:
        st.dataframe(top, **shown)
        return
    event = st.dataframe(
        top, key=f"{row_set}-rows", on_select="rerun", selection_mode="single-row", **shown
    )
    with line:
        if ticked := [at for at in event.selection.rows if at < len(top)]:
            why_link(int(top.index[ticked[0]]), test=row_set == "test")
        else:
            st.caption(text.TICK_A_ROW())


def _show_notes(notes: Sequence[str]) -> None:
    lines = [plain(note) for note in notes[:MOST_NOTES]]
    if len(notes) > MOST_NOTES:
        lines.append(text.MORE_NOTES(n=len(notes) - MOST_NOTES))
    if lines:
        st.caption("  \n".join(lines))
