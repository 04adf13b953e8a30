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
from boostviz.ui.current import Current
from boostviz.ui.steps import recall
from boostviz.ui.steps.fields import clicked_value, middle, value_field
from boostviz.ui.steps.table import page_of, show_table, table_bar
from boostviz.ui.text import plain


def classify_a_point(current: Current) -> None:
    run = current.run
    point = _point(current)
    votes = current.remember("steps votes", lambda _: tally(run.model, point), point.tobytes())
    with st.container(horizontal=True, vertical_alignment="bottom"):
        for side, feature in enumerate(run.shown):
            if feature != NO_FEATURE:
                _coordinate(run, point, feature, f"point-{side}")
        if run.plane.hidden:
            with st.popover("Other features"):
                _other_features(run, point)
        with st.container(key="verdict", width="stretch"):
            st.markdown(f"**{plain(verdict_sentence(run, votes))}**")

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

    def copy_row() -> None:
        if row := st.session_state["point-row"]:
            point[:] = run.data.X[row - 1]

    st.number_input(
        "Or copy the nth training row",
        1,
        len(run.data.X),
        None,
        key="point-row",
        on_change=copy_row,
    )
