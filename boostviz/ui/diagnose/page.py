"""The page's sections. Only the open one is worked out."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from boostviz.figures.bound import margins_scene
from boostviz.ui import state
from boostviz.ui.current import Current
from boostviz.ui.diagnose.features import features
from boostviz.ui.diagnose.link import linked
from boostviz.ui.diagnose.suspects import drop_suspects, hardest
from boostviz.ui.diagnose.threshold import threshold

STYLES = Path(__file__).with_name("diagnose.css").read_text(encoding="utf-8")


def margins(current: Current, bar: DeltaGenerator) -> None:
    current.show("margins", partial(margins_scene, current.run))


# Each section puts its controls on the bar, beside the choice of section.
SECTIONS: dict[str, Callable[[Current, DeltaGenerator], None]] = {
    "ROC": threshold,
    "Margins": margins,
    "Hardest rows": hardest,
    "Drop suspects": drop_suspects,
    "Features": features,
}


def diagnose(current: Current) -> None:
    _open_on_the_finished_model(current)
    st.html(f"<style>{STYLES}</style>")
    bar = st.container(key="sections", horizontal=True, vertical_alignment="bottom")
    choice = partial(
        bar.segmented_control,
        "Section",
        list(SECTIONS),
        required=True,
        label_visibility="collapsed",
    )
    section = linked("section", "diagnose-section", "ROC", SECTIONS.__contains__, choice)
    SECTIONS[section](current, bar)


def needs_round() -> bool:
    """A click on a curve is read at the round on show. Elsewhere playback needs no server."""
    section = st.session_state.get("diagnose-section", "ROC")
    return section == "ROC" or not st.session_state.get("diagnosed")


def _open_on_the_finished_model(current: Current) -> None:
    """Every player starts at round 1, and a verdict on one stump is not what a visitor came for.

    So on a first visit, round 1 gives way to the last unless the link asked for it.
    """
    if "diagnosed" not in st.session_state:
        st.session_state.diagnosed = "round" in state.view()
    if st.session_state.diagnosed or "round" not in state.view():
        return
    st.session_state.diagnosed = True
    if state.view()["round"] == 1 and current.run.model.best_round_ > 1:
        state.go_to_round(current.run.model.best_round_)
        st.rerun()
