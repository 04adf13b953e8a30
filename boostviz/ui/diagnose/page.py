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
from boostviz.ui.diagnose.suspects import drop_suspects, hardest
from boostviz.ui.diagnose.threshold import threshold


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
    st.html(Path(__file__).with_name("diagnose.css"))
    bar = st.container(key="sections", horizontal=True, vertical_alignment="bottom")
    with bar:
        section = state.choose("section", SECTIONS)
    SECTIONS[section](current, bar)


def needs_round() -> bool:
    """A click on a curve is read at the round on show. Elsewhere playback needs no server."""
    return st.query_params.get("section") not in list(SECTIONS)[1:]
