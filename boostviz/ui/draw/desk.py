"""The desk beside every page while the dataset is a drawing: the brush, or a table to type in."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd
import streamlit as st
from streamlit.components.v2 import component

from boostviz.analysis.cost import run_seconds
from boostviz.data.builtin import SOURCES
from boostviz.data.dataset import DataError
from boostviz.data.drawing import FILE_NAME, LARGEST_VALUE, Drawing, can_draw_over
from boostviz.data.save import to_csv
from boostviz.experiment import load_dataset
from boostviz.figures import theme
from boostviz.figures.data import drawing_scene
from boostviz.player.code import script
from boostviz.player.pack import pack
from boostviz.text import app as text
from boostviz.text.formats import listed
from boostviz.ui import browser, state
from boostviz.ui.current import UNASKED_FIT_SECONDS, Current, Own, Rows
from boostviz.ui.draw.sketch import Sketch, link_value, read, spell
from boostviz.ui.rate import suit_rate
from boostviz.ui.widgets import linked_choice, plain

HERE = Path(__file__).parent
FLAT_DATASETS = ("toy", "blobs", "iris", "moons", "circles", "xor", "spirals", "diagonal", "curve")

_brush = component("brush", js=script(HERE / "brush.js"), isolate_styles=False)


def drawing_desk(last: Current | None) -> Own | None:
    """Draw the desk, and return the drawing once there is something to learn."""
    st.html(HERE / "draw.css")
    if (sketch := _sketch()) is None:
        st.caption(text.LOOKING_FOR_DRAWING())
        return None
    if last and last.settings.dataset != "drawn":
        sketch.last_run = last.run.data if can_draw_over(last.run.data) else None
    suit_rate(sketch.drawing.is_curve)
    with st.container(key="drawing-desk", gap="xsmall"):
        bar = st.container(horizontal=True, vertical_alignment="center", gap="xsmall")
        with bar:
            modes = {mode: label() for mode, label in text.DESK_MODES.items()}
            mode = linked_choice("desk", text.WAY_TO_EDIT(), modes)
        if mode == "brush":
            _pad(sketch)
        elif mode == "table":
            _point_table(sketch)
        if mode != "hide":
            with bar:
                _menus(sketch)
        if sketch.refusal:
            st.error(plain(sketch.refusal))
    return _own(sketch.drawing)


def _own(drawing: Drawing) -> Own | None:
    return Own(drawing.data, text.YOUR_DRAWING(), drawing.load_arguments) if drawing.data else None


def _sketch() -> Sketch | None:
    """The drawing that the link names. None while the browser may yet have it."""
    sketch: Sketch | None = st.session_state.get("sketch")
    asked, kept = state.get("points"), state.kept("drawing")
    if sketch is None or asked not in ("", sketch.linked[1]):
        found = read(asked) or (sketch and sketch.find(asked))
        if not found and sketch is None and kept is None:
            return None
        lost = asked and not found and asked != link_value(kept or "")
        if sketch is None:
            start = found or read(kept or "") or Drawing.over(load_dataset("toy"))
            sketch = st.session_state.sketch = Sketch(start)
        elif drawing := found or read(kept or ""):
            sketch.edit(lambda _: drawing)
        sketch.refusal = text.DRAWING_NOT_IN_LINK(file=FILE_NAME) if lost else ""
    _put_in_link(sketch, click=False)
    return sketch


def _put_in_link(sketch: Sketch, click: bool = True) -> None:
    if sketch.linked[0] is not sketch.drawing:
        spelled = spell(sketch.drawing)
        if sketch.linked[0]:  # merely opening a link must not replace what the tab keeps
            state.keep("drawing", spelled)
        sketch.linked = sketch.drawing, link_value(spelled)
    state.update(points=sketch.linked[1], click=click)


def _menus(sketch: Sketch) -> None:
    starts = {"blank": text.BLANK_PLANE(), "blank-curve": text.BLANK_CURVE()}
    starts |= {"last": text.LAST_RUNS_ROWS()} if sketch.last_run else {}
    starts |= {name: SOURCES[name].label for name in FLAT_DATASETS}

    def start() -> None:
        chosen = st.session_state["desk-start"]
        data = load_dataset(chosen) if chosen in FLAT_DATASETS else sketch.last_run
        over = None if chosen in ("blank", "blank-curve") else data
        sketch.edit(
            lambda _: Drawing.over(over) if over else Drawing.blank(chosen == "blank-curve")
        )
        _put_in_link(sketch)
        state.go_to_round(state.LAST)

    st.menu_button(
        text.START_FROM(),
        [*starts],
        format_func=starts.__getitem__,
        key="desk-start",
        on_click=start,
    )
    drawing = sketch.drawing
    browser.download_button(
        text.SAVE_CSV(), FILE_NAME, lambda _: to_csv(drawing.table()), disabled=not len(drawing.X)
    )


def _pad(sketch: Sketch) -> None:
    def stroked() -> None:
        strokes = st.session_state.brush.get("strokes") or []
        if any(s["number"] > sketch.last_stroke and s["follow"] for s in strokes):
            state.go_to_round(state.LAST)
        sketch.apply(strokes)
        _put_in_link(sketch)

    drawing = sketch.drawing
    data = {
        "classes": _brushes(drawing),
        "applied": sketch.last_stroke,
        "canUndo": bool(sketch.past),
        "session": state.restored_session(),
        "words": {name: label() for name, label in text.BRUSH.items()},
    }
    with st.container(key="pad", gap="xsmall"):
        _brush(data=data, key="brush", on_strokes_change=stroked)
        if current := _quick_run(drawing):
            current.show("drawing", partial(drawing_scene, drawing, current.run))
        else:
            browser.play(pack(drawing_scene(drawing, None)), "drawing")


def _brushes(drawing: Drawing) -> list[dict[str, Any]]:
    """One for each class, or a single one for a curve."""
    if drawing.is_curve:
        name, marker = text.BRUSH_CURVE(), theme.class_marker(0)
        return [{"label": "0", "caption": name, "name": name, "offered": True, "marker": marker}]
    codes = drawing.codes
    return [
        {
            "label": str(label),
            "caption": str(label),
            "name": text.BRUSH_CLASS(label=label),
            "offered": label in codes,
            "marker": theme.class_marker(codes.get(label, place)),
        }
        for place, label in enumerate(drawing.labels)
    ]


def _quick_run(drawing: Drawing) -> Current | None:
    """The frame asks for the same run next, and finds it ready or says why there is none."""
    with suppress(DataError):
        if own := _own(drawing):
            rows = Rows.of(state.settings(), own)
            if run_seconds(rows.settings, rows.data) <= UNASKED_FIT_SECONDS:
                return Current.fitted(rows)
    return None


@dataclass
class _Sheet:
    """The editor reports changes to the table it opened with, and loses its focus on a new one."""

    number: int
    opened: pd.DataFrame
    shows: Drawing

    @property
    def key(self) -> str:
        return f"points-{self.number}"


def _point_table(sketch: Sketch) -> None:
    def follow_first_edit() -> None:
        if not sketch.past:
            state.go_to_round(state.LAST)

    def undo() -> None:
        sketch.undo()
        _put_in_link(sketch)

    sheet: _Sheet | None = st.session_state.get("sheet")
    if not sheet or sheet.shows is not sketch.drawing or sheet.key not in st.session_state:
        number = sheet.number + 1 if sheet else 0
        sheet = st.session_state.sheet = _Sheet(number, sketch.drawing.table(), sketch.drawing)
    labels, largest = sketch.drawing.labels, sketch.drawing.largest_value
    columns = {name: st.column_config.NumberColumn(format="plain") for name in sheet.opened}
    if labels:
        columns[sheet.opened.columns[-1]] = st.column_config.NumberColumn(step=1)
    above = st.container()  # also keeps the editor's floating tools off the desk's buttons
    edited = st.data_editor(
        sheet.opened,
        key=sheet.key,
        num_rows="dynamic",
        hide_index=True,
        column_config=columns,
        on_change=follow_first_edit,
        placeholder="",
        alt=text.POINT_TABLE(),
    )
    usable, faulty = usable_rows(edited, sheet.opened, labels, largest)
    sketch.edit(lambda drawing: drawing.typed(usable))
    sheet.shows = sketch.drawing
    _put_in_link(sketch)
    st.caption(text.TYPE_IN_TABLE(classes=listed(labels)) if labels else text.TYPE_A_CURVE())
    if edited.isna().any(axis=None):
        st.caption(text.ROW_INCOMPLETE())
    if faulty:
        blanks = {"rows": listed(faulty), "classes": listed(labels), "largest": largest}
        st.error(
            (text.ROWS_NOT_TAKEN if labels else text.CURVE_ROWS_NOT_TAKEN)(len(faulty), **blanks)
        )
    above.button(text.BRUSH["undo"](), on_click=undo, disabled=not sketch.past)


def usable_rows(
    edited: pd.DataFrame,
    opened: pd.DataFrame,
    labels: tuple[int, ...],
    largest: float = LARGEST_VALUE,
) -> tuple[pd.DataFrame, list[int]]:
    """The table with each faulty row as it was before, and those rows' numbers."""
    table = edited.astype(float)
    faulty = (table.abs() > largest).any(axis=1)
    if labels:
        classes = table.iloc[:, -1]
        faulty |= classes.notna() & ~classes.isin(labels)
    table[faulty] = opened.astype(float).reindex(table.index[faulty]).to_numpy()
    return table, (faulty.to_numpy().nonzero()[0] + 1).tolist()
