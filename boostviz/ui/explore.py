"""The Explore page."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from pathlib import Path

import streamlit as st

from boostviz.experiment import Results, measure
from boostviz.figures.chart import Scene
from boostviz.figures.explore import explore_scene
from boostviz.progress import Progress
from boostviz.ui import browser
from boostviz.ui.current import Current
from boostviz.ui.rows import why_link


def results_of(current: Current) -> Results:
    return current.cached("results", partial(measure, current.run))


def packed_scene(current: Current) -> bytes:
    def build(progress: Progress) -> Scene:
        results = results_of(current) if current.data.classes else None
        scene = explore_scene(current.run, progress, results)
        # Someone who brings a file wants its result first.
        finished = current.settings.dataset == "upload"
        return replace(scene, opens_on=current.run.best_round) if finished else scene

    return current.scene("explore", build)


def explore(current: Current) -> None:
    browser.play(packed_scene(current), "explore")
    # It names no row, so it opens the followed one, which only the browser knows.
    with st.container(key="why-followed"):
        st.html(Path(__file__).with_name("explore.css"))
        why_link()
