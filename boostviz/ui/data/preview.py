"""The top of a table, and the reader's notes about it."""

from __future__ import annotations

from collections.abc import Sequence

import pandas as pd
import streamlit as st

from boostviz.figures.words import count
from boostviz.ui.text import plain

MOST_ROWS = 1000
MOST_CELLS = 30_000
MOST_NOTES = 30


def preview(table: pd.DataFrame, noun: str) -> None:
    top = table.head(min(MOST_ROWS, MOST_CELLS // table.shape[1]))
    which = f"The first {len(top):,} of" if len(top) < len(table) else "All"
    caption = f"{which} {count(len(table), noun)}"
    st.caption(caption)
    st.dataframe(top, placeholder="missing", alt=caption)


def show_notes(notes: Sequence[str]) -> None:
    lines = [plain(note) for note in notes[:MOST_NOTES]]
    if len(notes) > MOST_NOTES:
        lines.append(f"And {len(notes) - MOST_NOTES:,} more.")
    if lines:
        st.caption("  \n".join(lines))
