"""The round's ledger, with the columns of the current move lit."""

from __future__ import annotations

import numpy as np
import pandas as pd
import streamlit as st

from boostviz.data.save import to_csv
from boostviz.figures.steps.moment import Moment
from boostviz.figures.steps.tables import ledger_columns, ledger_totals
from boostviz.figures.words import count
from boostviz.ui.buttons import button_row
from boostviz.ui.steps.table import page_of, show_table, table_bar

ORDERS = ("Row order", "Heaviest first")
LIT = {
    "Error": ("Weight before", "Stump is", "Tree is"),
    "Alpha": (),
    "Reweight": ("Factor", "Weight after"),
    "Vote": ("Running score", "Running lead", "Ensemble is"),
}


def show_ledger(moment: Moment, move: str) -> None:
    ledger = moment.ledger
    every = np.arange(len(ledger.rows))
    with table_bar(f"**The ledger of round {moment.t}:** {count(len(every), 'training row')}"):
        order = button_row("Order", ORDERS, key="ledger-order", persist_state="page")
        ordered = every if order == ORDERS[0] else np.argsort(-ledger.before, kind="stable")
        lines = page_of(ordered, f"ledger-{order}")
        st.download_button(
            "Ledger as CSV",
            lambda: to_csv(pd.DataFrame(ledger_columns(moment, every, numeric=True))),
            f"ledger-round-{moment.t}.csv",
            "text/csv",
            on_click="ignore",
        )
    show_table("Ledger", ledger_columns(moment, lines), LIT[move], totals=ledger_totals(moment))
