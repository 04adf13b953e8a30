"""The Download menu. Each file is made only when its button is pressed."""

from __future__ import annotations

from collections.abc import Callable

import streamlit as st

from boostviz.data.save import to_csv
from boostviz.export.script import reproducing_script
from boostviz.export.tables import round_table, row_table
from boostviz.figures.explore import explore_scene
from boostviz.lessons.worksheet import fits_worksheet, worksheet_page
from boostviz.player.pack import pack
from boostviz.player.standalone import standalone_page
from boostviz.ui import own_data
from boostviz.ui.current import Current


def download_menu(current: Current | None) -> None:
    if current is None:
        st.caption("There is no run to download yet.")
        return
    run, settings = current.run, current.settings
    title = f"AdaBoost on {'your data' if current.own else settings.source.label}"
    _button(
        "Offline page, including the plotted rows",
        "run.html",
        lambda: standalone_page(title, pack(explore_scene(run))),
    )
    _button("Table of rounds", "rounds.csv", lambda: to_csv(round_table(run)))
    _button("Each row's weight, margin and prediction", "rows.csv", lambda: to_csv(row_table(run)))
    arguments = own_data.load_arguments() if current.own else None
    names = run.data.feature_names
    narrowed = names != current.offered_features
    kept = [current.offered_features.index(name) for name in names] if narrowed else None
    _button("Python script", "run.py", lambda: reproducing_script(settings, arguments, kept))
    if fits_worksheet(run):
        _button("Worksheet to print", "worksheet.html", lambda: worksheet_page(run))
        _button("Its answer key", "answer-key.html", lambda: worksheet_page(run, answers=True))
    st.caption("For a PNG or SVG, use the arrow in a chart's corner.")


def _button(label: str, name: str, make: Callable[[], str | bytes]) -> None:
    st.download_button(label, make, name, on_click="ignore", width="stretch")
