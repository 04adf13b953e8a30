"""The drawing as a table to type in, which needs no pointer."""

from __future__ import annotations

from dataclasses import dataclass

import pandas as pd
import streamlit as st

from boostviz.data.drawing import Drawing
from boostviz.ui import state
from boostviz.ui.draw.sketch import Sketch


@dataclass
class Sheet:
    """The editor reports changes to the table it opened with, and loses its focus on a new one."""

    number: int
    opened: pd.DataFrame
    shows: Drawing

    @property
    def key(self) -> str:
        return f"points-{self.number}"


def point_table(sketch: Sketch) -> None:
    def follow_first_edit() -> None:
        if not sketch.past:
            state.go_to_round(state.settings().rounds)

    sheet: Sheet | None = st.session_state.get("sheet")
    if not sheet or sheet.shows is not sketch.drawing or sheet.key not in st.session_state:
        number = sheet.number + 1 if sheet else 0
        sheet = st.session_state.sheet = Sheet(number, sketch.drawing.table(), sketch.drawing)
    *features, label = sheet.opened.columns
    labels = sketch.drawing.labels
    columns = {name: st.column_config.NumberColumn(format="plain") for name in features}
    above = st.container()  # also keeps the editor's floating tools off the desk's buttons
    edited = st.data_editor(
        sheet.opened,
        key=sheet.key,
        num_rows="dynamic",
        hide_index=True,
        column_config={**columns, label: st.column_config.NumberColumn(step=1)},
        on_change=follow_first_edit,
        placeholder="",
        alt="The drawing's points, one to a row",
    )
    sketch.edit(lambda drawing: drawing.typed(edited))
    sheet.shows = sketch.drawing
    waiting = int(edited.isna().any(axis=1).sum())
    st.caption(
        f"Type over a cell, or add a row at the end. Classes are {', '.join(map(str, labels))}."
        + " A row counts once its three cells are filled." * bool(waiting)
    )
    above.button("Undo", on_click=sketch.undo, disabled=not sketch.past)
