"""The Hardest rows and Drop suspects sections, which share a number of suspects."""

from __future__ import annotations

from functools import partial

import numpy as np
import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from boostviz.analysis.dropping import RANDOM_REFITS, compare_without
from boostviz.analysis.hardest import (
    Hardest,
    hardest_rows,
    most_suspects,
    suspect_table,
    usual_suspects,
)
from boostviz.data.dataset import DataError
from boostviz.data.save import to_csv
from boostviz.experiment import budget, work
from boostviz.figures.dropping import dropping_scene
from boostviz.figures.row_story import row_scene
from boostviz.figures.words import count
from boostviz.text import diagnose
from boostviz.text.formats import percent
from boostviz.ui.current import HEAVY_WORK, Current
from boostviz.ui.widgets import plain

NO_ROUNDS = "No round was added, so no row is harder than another. Try deeper trees."
TABLE_PIXELS, LINE_PIXELS = 236, 28


def hardest(current: Current, bar: DeltaGenerator) -> None:
    run, source = current.run, current.source
    if not run.rounds:
        st.info(NO_ROUNDS)
        return
    ranked, wanted = _suspects(current, bar)
    table = suspect_table(source, ranked, wanted, run.data.class_names)
    bar.download_button(
        "Download these rows", partial(to_csv, table), "hardest-rows.csv", on_click="ignore"
    )
    wrong = np.count_nonzero(ranked.verdicts[:wanted] != run.data.codes[ranked.rows[:wanted]])
    st.markdown(
        f"The **{count(wanted, 'training row')}** with the lowest margins after "
        f"{count(run.best_round, 'round')}; the model disputes "
        f"{f'{wrong:,}' if wrong else 'none'} of their labels. "
        + (
            _flips_found(current, ranked, wanted)
            or "A hard row may be mislabelled, or just unusual."
        )
        + " Tick one to follow it."
    )
    place = _pick(current, table)
    row = int(ranked.rows[place])
    called = f"row {source.row_numbers[row]:,}"
    current.show("row", partial(row_scene, run, row, called), row)


def drop_suspects(current: Current, bar: DeltaGenerator) -> None:
    run = current.run
    if not run.rounds:
        st.info(NO_ROUNDS)
        return
    if not len(run.data.X_test):
        st.info(
            "There are no test rows to compare on, and dropping its hardest rows only flatters a "
            "model's training error. Choose a dataset with test rows, or raise the test share "
            "under Data options."
        )
        return
    ranked, wanted = _suspects(current, bar)
    if found := _flips_found(current, ranked, wanted):
        st.markdown(found)
    one_fit = work(current.settings, run.data)
    affordable = RANDOM_REFITS * one_fit <= budget()
    heavy = one_fit * (1 + RANDOM_REFITS * affordable) > HEAVY_WORK
    if heavy and not _asked(current, wanted):
        return
    rows = ranked.rows[:wanted]
    compare = partial(compare_without, run.model, run.data, rows, random_refits=affordable)
    try:
        comparison = current.remember(
            "refits", compare, wanted, label=diagnose.REFITTING(), heavy=heavy
        )
        current.show("dropping", lambda _: dropping_scene(run, comparison, wanted), wanted)
    except DataError as error:
        st.error(plain(error))


def _suspects(current: Current, bar: DeltaGenerator) -> tuple[Hardest, int]:
    run = current.run
    ranked = current.remember("hardest", lambda _: hardest_rows(run.model, run.data))
    most, usual = most_suspects(run.data), usual_suspects(run.data)
    wanted = bar.number_input(
        "Suspects",
        min_value=1,
        max_value=most,
        value=usual,
        key=f"suspects-{usual}-of-{most}",  # other rows start from their own usual number
        help="How many of the hardest training rows to list and to drop.",
        persist_state="page",
        width=150,
    )
    return ranked, wanted


def _flips_found(current: Current, ranked: Hardest, wanted: int) -> str:
    flipped = current.source.flipped
    if flipped is None or not flipped.any():
        return ""
    found, total = int(flipped[ranked.rows[:wanted]].sum()), int(flipped.sum())
    return (
        f"The suspects hold **{found:,} of the {count(total, 'flipped label')}** "
        f"({percent(found / total)}); a blind pick would find about {wanted * flipped.mean():,.0f}."
    )


def _pick(current: Current, table: pd.DataFrame) -> int:
    """Show the suspects, and return the place of the one that is ticked."""
    numbered = (
        "Its place among the training rows."
        if current.source.table is None
        else "Its place in your file. The first row below the header is 1."
    )
    row, _, _, margin = table.columns[:4]
    event = st.dataframe(
        table,
        height=min(TABLE_PIXELS, LINE_PIXELS * len(table) + 38),
        row_height=LINE_PIXELS,
        hide_index=True,
        column_config={
            row: st.column_config.NumberColumn(pinned=True, help=numbered),
            margin: st.column_config.NumberColumn(format="%.4f", help=diagnose.MARGIN_HELP()),
        },
        placeholder="",
        # A tick is a place in the table, which means another row once the ranking changes.
        key=f"suspect-table-{hash((current.settings, current.own, len(table)))}",
        on_select="rerun",
        selection_mode="single-row-required",
        alt="The hardest training rows",
    )
    return next(iter(event.selection.rows), 0)


def _asked(current: Current, wanted: int) -> bool:
    """Long work waits for a press of the button."""
    job = hash((current.settings, current.own, wanted))
    if st.session_state.get("dropping") == job:
        return True
    st.button(
        f"Train without the {count(wanted, 'hardest row')} and compare",
        type="primary",
        on_click=lambda: st.session_state.update(dropping=job),
    )
    return False
