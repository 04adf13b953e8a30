"""What the page's three sections share: tables, fields on a feature's scale, and the drawn rows."""

from __future__ import annotations

import math
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from html import escape
from pathlib import Path

import numpy as np
import streamlit as st
from streamlit.components.v2 import component
from streamlit.delta_generator import DeltaGenerator

from boostviz.analysis.ledger import DrawnRows
from boostviz.analysis.plane import Axis, Plane
from boostviz.analysis.regions import Regions, decision_regions
from boostviz.experiment import Run
from boostviz.explain.rules import feature_value
from boostviz.explain.step_results import Column
from boostviz.figures.steps.stills import RegressionPicture
from boostviz.player.code import script
from boostviz.text import Message
from boostviz.text import app as app_text
from boostviz.text import steps as text
from boostviz.ui import state
from boostviz.ui.current import Current
from boostviz.ui.rows import row_parameters
from boostviz.ui.widgets import bound, linked_choice, linked_page, plain

PAGE_LINES = 12
STEPS_ACROSS = 30

_row_buttons = component("row_buttons", js=script(Path(__file__).with_name("rows.js")))


def choice(name: str, label: Message, options: Mapping[str, Message]) -> str:
    return linked_choice(name, label(), {slug: option() for slug, option in options.items()})


def show_outcome(sentence: str) -> None:
    st.container(key="outcome").markdown(f"**{plain(sentence)}**")


def table_bar(heading: str) -> DeltaGenerator:
    """The line above a table, which its controls join."""
    bar = st.container(horizontal=True, vertical_alignment="center")
    bar.markdown(heading, width="stretch")
    return bar


def page_of(lines: np.ndarray, name: str) -> np.ndarray:
    """The lines on the page that the visitor has turned to."""
    page = linked_page(f"{name}_page", math.ceil(len(lines) / PAGE_LINES))
    return lines[page * PAGE_LINES : (page + 1) * PAGE_LINES]


def show_table(
    name: str,
    columns: Sequence[Column],
    move: str | None = None,
    lit_lines: Collection[int] = (),
    of_rows: bool = False,
) -> None:
    """The columns of this `move` are lit, and so are these lines of the page.

    A table `of_rows` has their numbers first, and each opens its row in "Why this row?".
    """

    def line(tag: str, values: Sequence[object], lit: bool = False) -> str:
        cells = []
        for column, value in zip(columns, values, strict=True):
            marks = {"lit": lit or column.move == move, "wrong": value == text.IS_WRONG()}
            classes = " ".join(mark for mark, applies in marks.items() if applies)
            content = escape(str(value))
            if of_rows and column is columns[0] and isinstance(value, int):
                label = escape(text.WHY_ROW(row=value))
                content = f'<button data-row="{value}" title="{label}">{content}</button>'
            cells.append(f'<{tag} class="{classes}">{content}</{tag}>')
        return f"<tr>{''.join(cells)}</tr>"

    headings, cells, totals, _ = zip(*columns, strict=True)
    lines = enumerate(zip(*cells, strict=True))
    body = "".join(line("td", values, i in lit_lines) for i, values in lines)
    foot = f"<tfoot>{line('td', totals)}</tfoot>" if any(totals) else ""
    st.html(
        f'<div class="steps-table" role="region" tabindex="0" aria-label="{escape(name)}"><table>'
        f"<thead>{line('th', headings)}</thead><tbody>{body}</tbody>{foot}</table></div>"
    )
    if of_rows:
        _row_buttons(key="pressed-row", on_row_change=_open_pressed_row)


def _open_pressed_row() -> None:
    if number := st.session_state["pressed-row"].row:
        state.update(click=True, **row_parameters(number))


def feature_ids(current: Current) -> list[str]:
    """What the link calls each of the run's features. Training on two alone does not change it."""
    places = {name: place for place, name in enumerate(current.data.feature_names)}
    return [str(places[name]) for name in current.run.data.feature_names]


def value_field(
    axis: Axis,
    label: str,
    value: float,
    key: str,
    changed: Callable[[float], None],
    may_be_missing: bool = False,
) -> None:
    """A number on a feature's scale. An empty field is NaN, where that is allowed."""
    low, high = axis.pair or (axis.low, axis.high)
    step = 10.0 ** round(math.log10(high / STEPS_ACROSS - low / STEPS_ACROSS or 1.0))
    shown = None if math.isnan(value) else float(value)
    field = bound(key, shown, lambda new: changed(math.nan if new is None else new))
    if may_be_missing:  # only a field with no default can be emptied
        field |= {"value": None, "placeholder": text.MISSING()}
    st.number_input(label, step=step, format="%g", width=150, **field)


def middle(run: Run, feature: int) -> float:
    """A round value halfway along a feature's axis."""
    axis = run.space.axis(feature)
    if axis.pair:
        return axis.pair[0] / 2 + axis.pair[1] / 2
    return clicked_value(run, axis, axis.low / 2 + axis.high / 2)


def clicked_value(run: Run, axis: Axis, position: float) -> float:
    """The value at a place on an axis, cut to the digits that the page shows."""
    if math.isnan(value := axis.value_at(position)) or axis.pair:
        return value
    return float(feature_value(run, axis.feature, value).replace("−", "-"))


def drawn_rows(current: Current) -> DrawnRows:
    run = current.run
    return current.cached("drawn-rows", partial(DrawnRows.of, run.history, run.data.codes))


def regions_on(current: Current, plane: Plane) -> Regions | None:
    """The ensemble's regions after every round, unless the run is drawn without maps."""
    if current.run.wide:
        return None
    draw = partial(decision_regions, current.run.ensemble, plane)
    return current.cached("on-plane", draw, plane.held.tobytes(), label=app_text.DRAWING)


def regression_picture(current: Current) -> RegressionPicture:
    draw = partial(RegressionPicture.of, current.run)
    return current.cached("regression-picture", draw, label=app_text.DRAWING)
