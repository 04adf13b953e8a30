"""The Diagnose page. Only the open section is worked out, and it puts its controls on the bar."""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Mapping, Reversible
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from boostviz.analysis import cost
from boostviz.analysis.dropping import RANDOM_REFITS, Dropping
from boostviz.analysis.hardest import most_suspects, suspect_table, usual_suspects
from boostviz.analysis.influence import influences
from boostviz.analysis.ranking import Rankings
from boostviz.analysis.suspects import (
    Misses,
    find_giveaway,
    find_misses,
    find_suspects,
    suspects_seconds,
)
from boostviz.data.dataset import DataError, Dataset
from boostviz.data.save import to_csv
from boostviz.experiment import Run
from boostviz.explain import diagnose as explain
from boostviz.figures.diagnose.errors import errors_scene, misses_scene
from boostviz.figures.diagnose.features import MOST_BARS, features_scene
from boostviz.figures.diagnose.margins import margins_scene
from boostviz.figures.diagnose.suspects import dropping_scene, row_scene
from boostviz.figures.diagnose.threshold import threshold_near, threshold_scene
from boostviz.progress import Progress
from boostviz.text import charts
from boostviz.text import diagnose as text
from boostviz.ui import browser, state
from boostviz.ui.cache import Task, cached, on_request
from boostviz.ui.current import Current
from boostviz.ui.data import LARGEST_SCORE
from boostviz.ui.rows import why_link
from boostviz.ui.widgets import explained, linked, linked_choice, plain

TABLE_PIXELS, LINE_PIXELS = 236, 28
FEW_SMALL, MOST_SMALL = 4, 40  # charts of further features
UNASKED_SECONDS = 2.0
# The parameters that stand for sections which older links name.
MERGED = {
    "hardest-rows": {"section": "labels"},
    "drop-suspects": {"section": "labels", "drop": "1"},
}


def diagnose(current: Current) -> None:
    st.html(Path(__file__).with_suffix(".css"))
    state.update(click=False, **MERGED.get(state.get_choice("section", ["", *MERGED]), {}))
    run, warning = current.run, st.container(key="giveaway")
    if found := cached(_task(current, "giveaway", partial(find_giveaway, run.ensemble, run.data))):
        warning.warning(plain(explain.giveaway(found)))
    bar = st.container(key="sections", horizontal=True, vertical_alignment="bottom")
    sections = SECTIONS if run.data.classes else REGRESSION_SECTIONS
    with bar:
        labels = {name: text.SECTIONS[name]() for name in sections}
        section = linked_choice("section", text.SECTION(), labels)
    link = bar.container(key="why", width="content")
    row = sections[section](current, bar)
    with link:
        why_link(row)


def _roc(current: Current, bar: DeltaGenerator) -> None:
    run = current.run
    code = _class(run, bar, "class")
    rank = partial(Rankings.of, run.ensemble, run.row_sets(), code)
    rankings = cached(_task(current, "rankings", rank, code, label=text.RANKING))
    rows = _measured_on(rankings, bar)
    threshold = _threshold(run, rankings, bar)

    def picked(pick: browser.Pick) -> None:
        if (near := threshold_near(run, code, rows, *pick)) is not None:
            state.update(click=True, **{explain.threshold_scale(run): near})

    build = partial(threshold_scene, run, rankings, code, rows, threshold)
    current.show("threshold", build, code, rows, threshold, on_pick=picked)
    if "test" not in rankings:
        cause = text.TEST_ROWS_ONE_SIDED if len(run.data.X_test) else text.NO_TEST_ROWS
        st.caption(plain(cause(name=run.data.class_names[code])))


def _errors(current: Current, bar: DeltaGenerator) -> None:
    row_sets = current.run.row_sets()
    rows = _measured_on(row_sets, bar)
    current.show("errors", partial(errors_scene, current.run, rows), rows)
    if "test" not in row_sets:
        st.caption(text.NO_TEST_ROWS())


def _measured_on(row_sets: Reversible[str], bar: DeltaGenerator) -> str:
    offered = {name: charts.ROW_SETS[name]() for name in reversed(row_sets)}
    if len(offered) == 1:
        return next(iter(offered))
    with bar:
        return linked_choice("rows", text.MEASURED_ON(), offered, label_visibility="visible")


def _threshold(run: Run, rankings: Rankings, bar: DeltaGenerator) -> float:
    """It starts where the ensemble decides, or at a blind guess."""
    scale = explain.threshold_scale(run)
    if scale == "score":
        # Predictions apply a linked score that no row reaches, so the slider shows it too.
        value = state.get_number(scale, 0.0, -LARGEST_SCORE, LARGEST_SCORE)
        largest = max(ranking.largest for ranking in rankings.values())
        high = float(max(math.floor(largest) + 1, math.ceil(abs(value))))
        low, start, step = -high, 0.0, 0.01
    else:
        low, high, start, step = 0.0, 1.0, round(1 / run.ensemble.n_classes, 3), 0.001
        value = state.get_number(scale, start, low, high)
    label, details = text.THRESHOLD_ON[scale](), linked(scale, value, start)
    bar.slider(label, low, high, step=step, format="%.3g", help=text.THRESHOLD_HELP(), **details)
    return value


def _margins(current: Current, bar: DeltaGenerator) -> None:
    current.show("margins", partial(margins_scene, current.run))


def _labels(current: Current, bar: DeltaGenerator) -> int | None:
    """Returns the number of the ticked row."""
    run = current.run
    if not run.rounds:
        st.info(text.NO_SUSPECTS())
        return None
    data, depth = run.data, run.settings.depth
    # Of the model's settings only the depth matters, so a change of rate finds this done.
    find = partial(find_suspects if data.classes else find_misses, data, depth)
    key = data.feature_names, depth
    task = current.task("suspects", find, *key, depends_on="data", label=text.CHECKING)
    seconds = suspects_seconds(data, depth)
    try:
        found = on_request(task, text.CHECK_LABELS(), seconds, unasked=UNASKED_SECONDS)
    except DataError as refusal:  # too few rows for folds, or too long for this host
        st.info(plain(refusal))
        return None
    if found is None:
        return None
    most, usual = most_suspects(data), usual_suspects(data)
    count = state.get_number("suspects", usual, 1, most)
    details = linked("suspects", count, usual)
    bar.number_input(text.SUSPECTS(), 1, most, help=text.SUSPECTS_HELP(), width=150, **details)
    drop = state.get("drop") == "1"
    if data.classes:
        bar.toggle(text.DROP(), **linked("drop", drop, False))
    table = suspect_table(current.source, found, count, data.class_names)
    with bar:
        browser.download_button(text.DOWNLOAD_ROWS(), "suspects.csv", lambda _: to_csv(table))
    st.markdown(explain.suspects(run, found, count))
    row = int(found.rows[_ticked(table, current.source)])
    if isinstance(found, Misses):
        current.show("misses", lambda _: misses_scene(run, found, count, row), count, row)
    elif drop:
        _without(current, found.rows[:count])
    else:
        current.show("row", partial(row_scene, run, row), row)
    return int(data.row_numbers[row])


def _ticked(table: pd.DataFrame, source: Dataset) -> int:
    """Show the suspects, and return the place of the one that the link names, or else 0."""
    row, _, _, measure = table.columns[:4]
    numbers = table[row].tolist()
    number = state.get_number("row", 0, 1, math.inf)
    place = numbers.index(number) if number in numbers else 0
    selection: Any = {"selection": {"rows": [place]}}
    if st.session_state.get("row", selection)["selection"]["rows"] != [place]:
        st.session_state.row = selection

    def ticked() -> None:
        at = next(iter(st.session_state.row["selection"]["rows"]), 0)
        state.update(row=numbers[at] if 0 < at < len(numbers) else None)

    numbering = text.ROW_IN_TRAINING() if source.table is None else text.ROW_IN_FILE()
    measured = st.column_config.NumberColumn(format="%.4f", help=text.PROBABILITY_HELP())
    if not source.classes:
        measured = st.column_config.NumberColumn(help=text.RESIDUAL_HELP())
    st.dataframe(
        table,
        height=min(TABLE_PIXELS, LINE_PIXELS * len(table) + 38),
        row_height=LINE_PIXELS,
        hide_index=True,
        column_config={
            row: st.column_config.NumberColumn(pinned=True, help=numbering),
            measure: measured,
        },
        placeholder="",
        key="row",
        on_select=ticked,
        selection_mode="single-row-required",
        selection_default=selection,
        alt=text.TABLE_NAME(),
    )
    return place


def _without(current: Current, rows: np.ndarray) -> None:
    run, count = current.run, len(rows)
    if not len(run.data.X_test):
        st.info(text.NOTHING_TO_COMPARE_ON())
        return
    dropping = Dropping(run.ensemble, run.settings.estimator(), run.data, rows)

    def ask(name: str, compute: Callable[[Progress], Any], button: str, seconds: float) -> Any:
        task = _task(current, name, compute, count, label=text.REFITTING)
        return on_request(task, button, seconds, unasked=UNASKED_SECONDS)

    seconds = cost.run_seconds(run.settings, run.data)
    if (found := ask("refit", dropping.compare, text.TRAIN_WITHOUT(count), seconds)) is None:
        return
    with st.container(key="refusal"), explained():  # the figures stay if the host refuses these
        if found.undecided:
            refits = partial(dropping.against_random, found)
            as_run = replace(run.settings, rounds=run.rounds)  # they end about when it did
            seconds = RANDOM_REFITS * cost.fit_seconds(as_run, run.data)
            button = text.TRY_RANDOM_ROWS(most=RANDOM_REFITS)
            found = ask("random-refits", refits, button, seconds) or found
    current.show("dropping", lambda _: dropping_scene(run, found, count), count, found.undecided)


def _features(current: Current, bar: DeltaGenerator) -> None:
    run = current.run
    found = cached(_task(current, "influences", partial(influences, run.ensemble, run.data)))
    if not found.columns:
        st.info(text.NO_FEATURE_USED() if run.rounds else text.NO_FEATURE_NO_ROUND())
        return
    # A link knows a column by its first feature, as numbered before a run keeps to two of them.
    numbers = {name: at for at, name in enumerate(current.data.feature_names)}
    names = {numbers[run.data.feature_names[c.features[0]]]: c.name for c in found.columns}
    ids, code, small = list(names), _class(run, bar, "towards"), FEW_SMALL
    chosen = ids.index(_select(bar, "feature", text.FEATURE(), names, ids[0], 230))
    if len(ids) > FEW_SMALL + 1:
        label = text.SHOW_ALL() if len(ids) <= MOST_SMALL + 1 else text.SHOW_MORE(n=MOST_SMALL)
        bar.toggle(label, **linked("all", every := state.get("all") == "1", False))
        small = MOST_SMALL if every else FEW_SMALL
    others = [at for at in range(len(ids)) if at != chosen][:small]

    def picked(pick: browser.Pick) -> None:
        if 0 <= (at := round(pick.y)) < min(len(ids), MOST_BARS):
            state.update(feature=ids[at] if at else None)

    key = chosen, code, small
    current.show(
        "features", lambda _: features_scene(run, found, chosen, code, others), *key, on_pick=picked
    )


def _class(run: Run, bar: DeltaGenerator, name: str) -> int:
    """The class to set against the rest. Of two, scores are those of the second."""
    if run.ensemble.n_classes <= 2:
        return 1
    names = dict(enumerate(run.data.class_names[: run.ensemble.n_classes]))
    return _select(bar, name, text.CLASS(), names, int(np.bincount(run.data.codes).argmax()), 160)


def _select(
    bar: DeltaGenerator, name: str, label: str, options: Mapping[int, str], usual: int, width: int
) -> int:
    """A list of users' names, which the link knows by their numbers."""
    asked = state.get_number(name, usual, 0, math.inf)
    chosen = asked if asked in options else usual
    details = linked(name, chosen, usual, list(options))
    bar.selectbox(label, format_func=options.__getitem__, width=width, **details)
    return chosen


def _task(
    current: Current, name: str, compute: Callable[[Progress], Any], *key: Hashable, **details: Any
) -> Task:
    """Work on the fitted model, which a change of view finds done."""
    model = current.run.settings, current.run.data.feature_names
    return current.task(name, compute, model, *key, depends_on="data", **details)


Section = Callable[[Current, DeltaGenerator], int | None]
REGRESSION_SECTIONS: dict[str, Section] = {
    "errors": _errors,
    "labels": _labels,
    "features": _features,
}
SECTIONS: dict[str, Section] = {
    "roc": _roc,
    "margins": _margins,
    "labels": _labels,
    "features": _features,
}
