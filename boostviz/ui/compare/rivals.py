"""AdaBoost against scikit-learn's trees and ensembles."""

from __future__ import annotations

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from boostviz.analysis.rivals import RIVALS
from boostviz.experiment import budget
from boostviz.figures.rivals import rivals_scene
from boostviz.player.pack import pack
from boostviz.progress import Progress, share_of
from boostviz.ui import browser
from boostviz.ui.compare.work import entrant_for, on_request
from boostviz.ui.current import Current

OUR_SHARE = 10  # AdaBoost is about one part in this many of the work


def show(current: Current, bar: DeltaGenerator) -> None:
    def compute(progress: Progress) -> bytes:
        ours = entrant_for(current, current.settings, share_of(progress, 0, OUR_SHARE))

        def the_rest(done: int, total: int) -> None:
            progress(total + done * (OUR_SHARE - 1), total * OUR_SHARE)

        return pack(rivals_scene(ours, budget(), the_rest))

    packed = on_request(current, bar, "Fit the rivals", current.settings, compute)
    if packed:
        browser.play(packed, "rivals", apart=True)
    else:
        st.markdown(
            "**How does AdaBoost do against other ways of using trees?** Each rival learns from "
            "the same training rows, for as many rounds, and gets a boundary, error curves, an "
            "AUC and a fit time."
        )
    st.markdown("\n".join(f"- **{name}.** {rival.about}" for name, rival in RIVALS.items()))
