"""Bagging played beside boosting."""

from __future__ import annotations

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from boostviz.analysis.resampling import round_cost
from boostviz.experiment import budget, work
from boostviz.figures.resampling import Bagged, resampling_scene
from boostviz.figures.rivals import task_of
from boostviz.player.pack import pack
from boostviz.progress import Progress, share_of
from boostviz.ui import browser
from boostviz.ui.compare.work import entrant_for, on_request, recall
from boostviz.ui.current import HEAVY_WORK, Current


def show(current: Current, bar: DeltaGenerator) -> None:
    settings, run = current.settings, current.run

    def compute(progress: Progress) -> bytes:
        ours = entrant_for(current, settings, share_of(progress, 0, 2))
        # Bagging has no learning rate, but follows the plane and the rows that boosting shows.
        key = settings.change(rate=1.0), run.shown, run.through, ours.results.drawn.tobytes()
        bagged = recall(
            current, "bagged", key, lambda: Bagged.beside(ours, budget(), share_of(progress, 1, 2))
        )
        return pack(resampling_scene(ours, bagged))

    heavy = round_cost(task_of(run)) * settings.rounds + work(settings, run.data) > HEAVY_WORK
    if packed := on_request(current, bar, "Fit bagging", settings, compute, heavy):
        browser.play(packed, "resampling")
    else:
        st.markdown(
            "**Reweighting or resampling?** Boosting fits each weak learner to weights that "
            "favour the rows just missed. Bagging fits one of the same depth to a random draw "
            "of the rows. Play the two side by side, round by round."
        )
