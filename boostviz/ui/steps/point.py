"""Classify a point: click or type one, and watch the votes add up.

The link holds the `row` that was copied, if any, and in `point` the values set since then, as
feature_value pairs: `0_1.5,3_nan`.
"""

from __future__ import annotations

import math
from contextlib import suppress
from functools import partial

import numpy as np
import streamlit as st

from boostviz.analysis.plane import NO_FEATURE
from boostviz.analysis.votes import tally
from boostviz.experiment import Run
from boostviz.explain.step_results import explain_prediction, vote_columns
from boostviz.figures.chart import Scene
from boostviz.figures.steps.point import plane_through, point_scene
from boostviz.progress import Progress
from boostviz.text import steps as text
from boostviz.text.formats import sentences
from boostviz.ui import state
from boostviz.ui.browser import Pick
from boostviz.ui.current import Current
from boostviz.ui.steps import parts
from boostviz.ui.widgets import as_label, bound

LAST_ROW = 10**12


def classify_a_point(current: Current) -> None:
    run, point = current.run, _point(current)
    votes = current.cached("votes", lambda _: tally(run.ensemble, point), point.tobytes())
    with st.container(horizontal=True, vertical_alignment="bottom"):
        on_map = [] if run.wide else [feature for feature in run.shown if feature != NO_FEATURE]
        for side, feature in enumerate(on_map):
            name = as_label(run.data.feature_names[feature])
            _coordinate(current, point, feature, name, f"point-{side}")
        # The most used feature comes first.
        every = dict.fromkeys([run.shown[0], *range(len(point))])
        if others := [feature for feature in every if feature not in on_map]:
            _any_feature(current, point, others)
        remark = _row_field(run)
        parts.show_outcome(explain_prediction(run, votes))
    # One container whatever it holds, so that the player below keeps its place.
    remarks = st.container(key="row-remark")
    if remark:
        remarks.caption(remark)

    def scene(_: Progress) -> Scene:
        regions = parts.regions_on(current, plane_through(run, point))
        return point_scene(run, parts.drawn_rows(current), point, votes, regions)

    current.show("point", scene, point.tobytes(), on_pick=partial(_picked, current))
    if rounds := len(votes.running):
        with parts.table_bar(text.VOTES_HEADING()):
            lines = parts.page_of(np.arange(rounds), "votes")
        parts.show_table(text.VOTES_TABLE(), vote_columns(run, votes, lines))


def _values_set() -> dict[str, float]:
    values = {}
    for pair in state.get("point").split(","):
        feature, _, value = pair.partition("_")
        with suppress(ValueError):
            if not math.isinf(float(value)):
                values[feature] = float(value)
    return values


def _set_values(current: Current, new: dict[int, float]) -> None:
    ids = parts.feature_ids(current)
    values = _values_set() | {ids[feature]: float(value) for feature, value in new.items()}
    state.update(point=",".join(f"{name}_{value}" for name, value in values.items()), no_row=None)


def _point(current: Current) -> np.ndarray:
    """The copied row, or else the medians or the middle of the map, with any values set."""
    run, values = current.run, _values_set()
    start, _ = _numbered_row(run, state.get_number("row", 0, 1, LAST_ROW))
    if start is None:
        start = run.space.held.copy()
        for axis in () if run.wide else (run.plane.x, run.plane.y):
            if axis.feature != NO_FEATURE and not axis.pair:
                start[axis.feature] = parts.middle(run, axis.feature)
    return np.array(list(map(values.get, parts.feature_ids(current), start)), dtype=float)


def _picked(current: Current, pick: Pick) -> None:
    run = current.run
    values = {
        axis.feature: parts.clicked_value(run, axis, position)
        for axis, position in ((run.plane.x, pick.x), (run.plane.y, pick.y))
        if axis.feature != NO_FEATURE
    }
    _set_values(current, values)


def _coordinate(current: Current, point: np.ndarray, feature: int, name: str, key: str) -> None:
    def typed(value: float) -> None:
        _set_values(current, {feature: value})

    parts.value_field(current.run, feature, name, point[feature], key, typed, may_be_missing=True)


def _any_feature(current: Current, point: np.ndarray, features: list[int]) -> None:
    names, ids = current.run.data.feature_names, parts.feature_ids(current)
    feature = ids.index(state.get_choice("other", [ids[feature] for feature in features]))
    field = bound("other", feature, lambda new: state.update(other=ids[new]), features)
    st.selectbox(text.FEATURE(), format_func=names.__getitem__, width=220, **field)
    _coordinate(current, point, feature, text.ITS_VALUE(), "point-other")


def _row_field(run: Run) -> str:
    """Shows a row's number only while the point is that row. Returns what to know of the row."""

    def copy(number: int | None) -> None:
        if number is None or _numbered_row(run, number)[0] is not None:
            state.update(row=number, point=None, no_row=None)
        else:
            state.update(no_row=number)

    copied = 0 if _values_set() else state.get_number("row", 0, 1, LAST_ROW)
    number = state.get_number("no_row", copied, 1, LAST_ROW)
    field = bound("point-row", number or None, copy)
    field["value"] = None  # only a field with no default can be emptied
    st.number_input(text.COPY_ROW(), 1, LAST_ROW, help=text.COPY_ROW_HELP(), width=130, **field)
    return _numbered_row(run, number)[1] if number else ""


def _numbered_row(run: Run, number: int) -> tuple[np.ndarray | None, str]:
    """The values of the row with this number, and a remark unless it is a plain training row."""
    data = run.data
    training, test = (
        np.flatnonzero(n == number) for n in (data.row_numbers, data.test_row_numbers)
    )
    if len(training):
        remark = sentences(
            text.IN_BOTH_FILES(row=number) if len(test) else "",
            "" if run.trained_rows[training[0]] else text.COPIED_VALIDATION_ROW(row=number),
        )
        return data.X[training[0]], remark
    if len(test):
        return data.X_test[test[0]], text.COPIED_TEST_ROW(row=number)
    return None, text.NO_SUCH_ROW(row=number)
