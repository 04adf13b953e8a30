"""The page's three sections."""

from __future__ import annotations

from pathlib import Path

import streamlit as st

from boostviz.ui import state
from boostviz.ui.current import Current
from boostviz.ui.steps.moves import choose_move, one_round
from boostviz.ui.steps.point import classify_a_point
from boostviz.ui.steps.race import be_the_weak_learner

SECTIONS = {
    "One round": one_round,
    "Be the weak learner": be_the_weak_learner,
    "Classify a point": classify_a_point,
}


def step_by_step(current: Current) -> None:
    st.html(Path(__file__).with_name("steps.css"))
    with st.container(key="steps", gap="xsmall"):
        with st.container(key="steps-bar", horizontal=True, vertical_alignment="center"):
            section = state.choose("section", SECTIONS)
            if section == "One round":
                choose_move(current)
        SECTIONS[section](current)
