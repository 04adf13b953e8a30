"""The search's pictures, and its table of candidates."""

from __future__ import annotations

from functools import partial

import numpy as np
import streamlit as st

from boostviz.analysis.candidates import Survey
from boostviz.figures.chart import Scene
from boostviz.figures.steps.moment import score_name, search_of
from boostviz.figures.steps.search import ranked_features, search_charts
from boostviz.figures.steps.tables import candidate_columns
from boostviz.figures.words import count
from boostviz.ui.buttons import button_row
from boostviz.ui.current import Current
from boostviz.ui.steps.table import page_of, show_table, table_bar
from boostviz.ui.tied import tied

ORDERS = ("Best first", "As searched")
MOST_CELLS_UNASKED = 100_000


def search_is_wanted(current: Current) -> bool:
    """Listing a large search takes a while, so it waits to be asked for."""
    rows, features = current.run.data.X.shape
    if rows * features <= MOST_CELLS_UNASKED:
        return True
    return st.toggle(
        f"Try every cut of {rows:,} rows × {count(features, 'feature')}, which takes a while",
        key="long-search",
        persist_state="page",
    )


def recall_search(current: Current, t: int) -> Survey:
    return current.remember(
        "steps search", partial(search_of, current.run, t), t, label="Searching"
    )


def show_search(current: Current, t: int) -> None:
    run, search = current.run, recall_search(current, t)
    ranked = ranked_features(search)
    # A feature is chosen for one round of one run; each new round opens on its own winner.
    settings, round_, feature = st.session_state.get("searched", (None, 0, 0))
    if (settings, round_) != (current.settings, t) or feature >= len(search.curves):
        feature = ranked[0] if ranked else 0

    def choose(chosen: int) -> None:
        st.session_state.searched = current.settings, t, chosen

    def picked(_chart: str, _x: float, y: float) -> None:
        if 0 <= round(y) < len(ranked):
            choose(ranked[round(y)])

    def scene(_: object) -> Scene:
        return Scene(search_charts(run, search, feature, score_name(run)))

    current.show("move", scene, t, "Search", feature, on_pick=picked)
    if len(search.curves) > 2:
        st.selectbox(
            "Show the stumps on",
            format_func=run.data.feature_names.__getitem__,
            width=300,
            **tied("search-feature", feature, choose, range(len(search.curves))),
        )


def show_candidates(current: Current, t: int) -> None:
    search = recall_search(current, t)
    listed = len(search.listed)
    if not listed:
        return
    which = f"the best {listed:,} of" if listed < search.tried else "all"
    with table_bar(f"**The candidates:** {which} {search.tried:,}"):
        order = button_row("Order", ORDERS)
        ordered = search.ranking if order == ORDERS[0] else np.arange(listed)
        lines = page_of(ordered, f"candidates-{order}")
    columns = candidate_columns(current.run, t, search, lines)
    show_table(
        "Candidates", columns, lit_lines=np.flatnonzero(lines == search.listed.winner).tolist()
    )
