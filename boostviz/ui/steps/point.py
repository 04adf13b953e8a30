"""Classify a point: click or type one, and watch the votes add up."""

from __future__ import annotations

import numpy as np
import streamlit as st

from boostviz.analysis.plane import NO_FEATURE
from boostviz.analysis.votes import tally
from boostviz.experiment import Run
from boostviz.figures.chart import Scene
from boostviz.figures.steps.tables import vote_columns
from boostviz.figures.steps.waterfall import point_scene, verdict_sentence
from boostviz.text import steps
from boostviz.text.formats import sentences
from boostviz.ui.current import Current
from boostviz.ui.steps import recall
from boostviz.ui.steps.fields import clicked_value, middle, value_field
from boostviz.ui.steps.table import page_of, show_table, table_bar
from boostviz.ui.widgets import plain


def classify_a_point(current: Current) -> None:
    run = current.run
    point = _point(current)
    votes = current.remember("steps votes", lambda _: tally(run.model, point), point.tobytes())
    with st.container(horizontal=True, vertical_alignment="bottom"):
        for side, feature in enumerate(run.shown):
            if feature != NO_FEATURE:
                _coordinate(run, point, feature, f"point-{side}")
        remark = _row_field(run, point)
        if run.plane.hidden:
            with st.popover("Other features"):
                _other_features(run, point)
        with st.container(key="verdict", width="stretch"):
            st.markdown(f"**{plain(verdict_sentence(run, votes))}**")
    if remark:
        st.caption(remark)

    def picked(_chart: str, x: float, y: float) -> None:
        for axis, position in ((run.plane.x, x), (run.plane.y, y)):
            if axis.feature != NO_FEATURE:
                point[axis.feature] = clicked_value(run, axis.feature, axis.value_at(position))

    backdrop, drawn = recall.backdrop(current, point), recall.drawn_rows(current)

    def scene(_: object) -> Scene:
        return point_scene(run, backdrop, drawn, point, votes)

    current.show("point", scene, point.tobytes(), on_pick=picked)
    if rounds := len(votes.running):
        with table_bar("**The votes, round by round**"):
            lines = page_of(np.arange(rounds), "votes")
        show_table("Votes", vote_columns(run, votes, lines))


def _point(current: Current) -> np.ndarray:
    """The visitor's point, which callbacks change in place. Other features get another point."""
    run = current.run
    features = current.settings.dataset, run.data.feature_names
    if st.session_state.get("point-features") != features:
        st.session_state["point-features"] = features
        point = st.session_state.point = run.space.held.copy()
        for axis in (run.plane.x, run.plane.y):
            if axis.feature != NO_FEATURE and not axis.pair:
                point[axis.feature] = middle(run, axis.feature)
    return st.session_state.point


def _coordinate(run: Run, point: np.ndarray, feature: int, key: str) -> None:
    def typed(value: float) -> None:
        point[feature] = value

    name = plain(run.data.feature_names[feature])
    value_field(run, feature, name, point[feature], key, typed, may_be_missing=True)


def _other_features(run: Run, point: np.ndarray) -> None:
    st.caption("Features that are not on the map start where Explore's slice holds them.")
    hidden = [feature for feature in range(len(point)) if feature not in run.shown]
    feature = st.selectbox("Feature", hidden, format_func=run.data.feature_names.__getitem__)
    _coordinate(run, point, feature, "point-other")


def _row_field(run: Run, point: np.ndarray) -> str:
    """Copies a row into the point. Returns what to know of that row, while the point is on it."""

    def copy_row() -> None:
        values, _ = _numbered_row(run, st.session_state["point-row"])
        if values is not None:
            point[:] = values

    number = st.number_input(
        steps.COPY_ROW(),
        min_value=1,
        value=None,
        key="point-row",
        help=steps.COPY_ROW_HELP(),
        on_change=copy_row,
        width=130,
    )
    values, remark = _numbered_row(run, number)
    return remark if values is None or np.array_equal(values, point, equal_nan=True) else ""


def _numbered_row(run: Run, number: int | None) -> tuple[np.ndarray | None, str]:
    """The values of the row with this number, and a remark unless it is a plain training row."""
    if number is None:
        return None, ""
    data = run.data
    training, test = (
        np.flatnonzero(n == number) for n in (data.row_numbers, data.test_row_numbers)
    )
    if len(training):
        remark = sentences(
            steps.IN_BOTH_FILES(row=number) if len(test) else "",
            "" if run.trained_rows[training[0]] else steps.COPIED_VALIDATION_ROW(row=number),
        )
        return data.X[training[0]], remark
    if len(test):
        return data.X_test[test[0]], steps.COPIED_TEST_ROW(row=number)
    return None, steps.NO_SUCH_ROW(row=number)
