"""The Features section: importance, and what each column adds to the score."""

from __future__ import annotations

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from boostviz.analysis.influence import influences
from boostviz.figures.influence import MOST_BARS, influence_scene
from boostviz.ui.current import Current
from boostviz.ui.diagnose.classes import chosen_class

FEW_SMALL, MOST_SMALL = 4, 40


def features(current: Current, bar: DeltaGenerator) -> None:
    run = current.run
    found = current.remember("influences", lambda _: influences(run.model, run.data))
    if not found.columns:
        cause = "Every learner votes alike on all rows" if run.rounds else "No round was added"
        st.info(f"{cause}, so the model uses no feature. Try deeper trees.")
        return
    names = [column.name for column in found.columns]
    chosen, code, small = 0, 0, FEW_SMALL
    if found.base is not None:
        code = chosen_class(run, bar)
        chosen = names.index(bar.selectbox("Feature", names, key="feature", width=230))
        more = "Show them all" if len(names) <= MOST_SMALL + 1 else f"Show {MOST_SMALL} more"
        if len(names) > FEW_SMALL + 1 and bar.toggle(more, key="all-features"):
            small = MOST_SMALL
    others = [at for at in range(len(names)) if at != chosen][:small]

    def picked(chart: str, x: float, y: float) -> None:
        if 0 <= round(y) < min(len(names), MOST_BARS):
            st.session_state.feature = names[round(y)]

    current.show(
        "features",
        lambda _: influence_scene(run, found, chosen, code, others),
        chosen,
        code,
        small,
        on_pick=picked,
    )
