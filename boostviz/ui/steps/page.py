"""The page's three sections."""

from __future__ import annotations

from pathlib import Path

import streamlit as st

from boostviz.ui.current import Current
from boostviz.ui.steps.fields import linked_choice
from boostviz.ui.steps.moves import choose_move, one_round
from boostviz.ui.steps.point import classify_a_point
from boostviz.ui.steps.race import be_the_weak_learner

SECTIONS = {
    "One round": one_round,
    "Be the weak learner": be_the_weak_learner,
    "Classify a point": classify_a_point,
}
STYLES = Path(__file__).with_name("steps.css").read_text(encoding="utf-8")


def step_by_step(current: Current) -> None:
    st.html(f"<style>{STYLES}</style>")
    with st.container(key="steps", gap="xsmall"):
        with st.container(key="steps-bar", horizontal=True, vertical_alignment="center"):
            section = linked_choice("section", list(SECTIONS))
            if section == "One round":
                choose_move(current)
        SECTIONS[section](current)
