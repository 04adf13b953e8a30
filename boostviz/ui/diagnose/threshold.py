"""The ROC section: one threshold, moved with a slider or a click on either curve."""

from __future__ import annotations

import math
from contextlib import suppress
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from boostviz.figures.threshold import Rankings, threshold_near, threshold_scene
from boostviz.ui import state
from boostviz.ui.current import Current
from boostviz.ui.diagnose.classes import chosen_class
from boostviz.ui.widgets import plain

HELP = (
    "Rows above it are predicted positive. A threshold tuned on the test rows makes their "
    "figures a little flattering."
)


def threshold(current: Current, bar: DeltaGenerator) -> None:
    run = current.run
    code = chosen_class(run, bar)
    rankings = current.remember("rankings", partial(Rankings.of, run, code), code, label="Ranking")
    offered = list(rankings.sets)[::-1]
    rows = offered[0]
    if len(offered) > 1:
        # A choice belongs to what was on offer, so a new dataset opens on its test rows.
        key = f"rows-{'-'.join(offered)}"
        chosen = bar.segmented_control(
            "Measured on", offered, default=rows, required=True, key=key, persist_state="page"
        )
        rows = chosen or rows
    key, cut = _slider(rankings, bar)

    def picked(chart: str, x: float, y: float) -> None:
        shown = state.current_round(run.rounds, run.best_round)
        near = threshold_near(rankings, rows, shown, chart, x, y)
        if near is not None:
            st.session_state[key] = near

    build = partial(threshold_scene, rankings, rows, cut)
    current.show("threshold", build, code, rows, cut, on_pick=picked)
    if "Test" not in offered:
        name = plain(rankings.names[1])
        cause = f"The test rows do not hold both {name} and another class"
        st.caption(
            f"{cause if len(run.data.X_test) else 'There are no test rows'}, so these figures come "
            "from rows that the model has seen, and flatter it."
        )


def _slider(rankings: Rankings, bar: DeltaGenerator) -> tuple[str, float]:
    """The slider's key and value. It starts where the ensemble decides, or at a blind guess."""
    classes = rankings.run.ensemble.n_classes
    if classes == 2:
        reach = float(math.floor(max(ranking.reach for ranking in rankings.sets.values())) + 1)
        scale, low, high, start, step = "score", -reach, reach, 0.0, 0.01
    else:
        scale, low, high, start, step = "probability", 0.0, 1.0, round(1 / classes, 3), 0.001
    label, key = f"Threshold on the {scale}", f"cut-{start}-to-{high}"
    if key not in st.session_state:
        st.session_state[key] = start
        with suppress(KeyError, ValueError):
            if low <= (asked := float(st.query_params[scale])) <= high:
                st.session_state[key] = asked
    cut = bar.slider(label, low, high, step=step, format="%.3g", help=HELP, key=key)
    state.keep_parameter(scale, "" if cut == start else str(cut))
    return key, cut
