"""The label-noise sweep."""

from __future__ import annotations

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from boostviz.analysis import label_noise
from boostviz.experiment import budget, work
from boostviz.figures.label_noise import noise_scene
from boostviz.player.pack import pack
from boostviz.progress import Progress
from boostviz.ui import browser
from boostviz.ui.compare.work import on_request
from boostviz.ui.current import Current


def show(current: Current, bar: DeltaGenerator) -> None:
    run = current.run
    label_noise.check_sweep(run.data)
    repeats, forest = label_noise.affordable_sweep(
        run.data, work(current.settings, run.data), budget()
    )

    def compute(progress: Progress) -> bytes:
        sweep = label_noise.sweep_noise(run.model, run.data, repeats, progress, forest=forest)
        return pack(noise_scene(sweep))

    if packed := on_request(current, bar, "Run the sweep", current.settings, compute):
        browser.play(packed, "noise", apart=True)
    st.markdown(
        "**What do wrong labels do?** AdaBoost keeps raising the weight of rows that it cannot "
        "get right. The Huber loss caps that weight, and a random forest never reweights. The "
        f"sweep flips up to {label_noise.SHARES[-1]:.0%} of the training labels, refits both "
        f"boosters with your settings and a forest of {label_noise.FOREST_TREES} deep trees, and "
        "measures on the untouched test rows."
    )
