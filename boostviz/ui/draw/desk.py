"""The desk beside every page while the dataset is a drawing: the brush, or a table to type in."""

from __future__ import annotations

from functools import partial
from pathlib import Path

import streamlit as st
from streamlit.components.v2 import component

from boostviz.data.builtin import SOURCES
from boostviz.data.dataset import DataError
from boostviz.data.drawing import FILE_NAME, Drawing, can_draw_over
from boostviz.data.save import to_csv
from boostviz.experiment import load_dataset
from boostviz.figures import theme
from boostviz.figures.drawing import drawing_scene
from boostviz.player.code import script
from boostviz.player.pack import pack
from boostviz.settings import Settings
from boostviz.ui import browser, state
from boostviz.ui.buttons import button_row
from boostviz.ui.current import Current
from boostviz.ui.draw.sketch import Sketch
from boostviz.ui.draw.table import point_table

BLANK, LAST_RUN = "Blank plane", "The last run's rows"
FLAT_DATASETS = ("toy", "blobs", "iris", "moons", "circles", "xor", "spirals", "diagonal")
STARTS = {SOURCES[name].label: name for name in FLAT_DATASETS}
MODES = ("Brush", "Table", "Hide")

_brush = component("brush", js=script(Path(__file__).with_name("brush.js")), isolate_styles=False)


def drawing_desk(settings: Settings, before: Current | None) -> Drawing:
    """Draw the desk, and return the drawing as it now stands."""
    if "sketch" not in st.session_state:
        st.session_state.sketch = Sketch(Drawing.over(load_dataset("toy")))
        st.session_state.sketch_from_link = before is None
    sketch: Sketch = st.session_state.sketch
    if before and before.settings.dataset != settings.dataset:
        sketch.last_run = before.run.data if can_draw_over(before.run.data) else None
    with st.container(key="desk", gap="xsmall"):
        bar = st.container(horizontal=True, vertical_alignment="center", gap="xsmall")
        with bar:
            mode = button_row("Way to edit", MODES, key="desk-mode", persist_state="session")
        if mode == "Brush":
            _pad(settings, sketch)
        elif mode == "Table":
            point_table(sketch)
        if mode != "Hide":
            with bar:
                _menus(sketch)
        if sketch.refusal:
            st.error(sketch.refusal)
        if st.session_state.sketch_from_link and not sketch.past:
            st.caption(
                "A link holds no drawn points, so this starts from the toy matrix. To see "
                f"someone's drawing, upload their {FILE_NAME}."
            )
    return sketch.drawing


def _menus(sketch: Sketch) -> None:
    def start() -> None:
        chosen = st.session_state["desk-start"]
        data = load_dataset(STARTS[chosen]) if chosen in STARTS else sketch.last_run
        sketch.edit(lambda _: Drawing.over(data) if data and chosen != BLANK else Drawing())
        state.go_to_round(state.settings().rounds)

    starts = [BLANK, *[LAST_RUN] * bool(sketch.last_run), *STARTS]
    st.menu_button("Start from", starts, key="desk-start", on_click=start)
    drawing = sketch.drawing
    st.download_button(
        "Save CSV",
        lambda: to_csv(drawing.table()),
        FILE_NAME,
        on_click="ignore",
        disabled=not len(drawing.X),
    )


def _pad(settings: Settings, sketch: Sketch) -> None:
    def stroked() -> None:
        strokes = st.session_state.brush.strokes or []
        if any(s["number"] > sketch.last_stroke and s["follow"] for s in strokes):
            state.go_to_round(state.settings().rounds)
        sketch.apply(strokes)

    drawing, codes = sketch.drawing, sketch.drawing.codes
    classes = [
        {
            "label": str(label),
            "offered": label in codes,
            "marker": theme.class_marker(codes.get(label, place)),
        }
        for place, label in enumerate(drawing.labels)
    ]
    data = {"classes": classes, "applied": sketch.last_stroke, "canUndo": bool(sketch.past)}
    with st.container(key="pad", gap="xsmall"):
        _brush(data=data, key="brush", on_strokes_change=stroked)
        try:
            # The frame asks for the same run next, and finds it ready or says why there is none.
            current = Current.of(settings, drawing.data) if drawing.data else None
        except DataError:
            current = None
        if current:
            current.show("drawing", partial(drawing_scene, drawing, current.run))
        else:
            browser.play(pack(drawing_scene(drawing, None)), "drawing")
