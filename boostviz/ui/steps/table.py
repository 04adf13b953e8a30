"""Tables as plain HTML, a page at a time."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from html import escape

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from boostviz.figures.steps.tables import WRONG, Columns

PAGE_LINES = 12


def table_bar(heading: str) -> DeltaGenerator:
    """The line above a table, which its controls join."""
    bar = st.container(horizontal=True, vertical_alignment="center")
    bar.markdown(heading, width="stretch")
    return bar


def page_of(lines: np.ndarray, key: str) -> np.ndarray:
    """The lines on the page that the visitor has turned to."""
    pages = -(-len(lines) // PAGE_LINES)
    page = st.pagination(pages, key=f"{key}-{pages}", max_visible_pages=5) if pages > 1 else 1
    return lines[(page - 1) * PAGE_LINES : page * PAGE_LINES]


def show_table(
    name: str,
    columns: Columns,
    lit_columns: Collection[str] = (),
    lit_lines: Collection[int] = (),
    totals: Mapping[str, str] | None = None,
) -> None:
    """`lit_columns` are headings and `lit_lines` positions on this page."""

    def cell(tag: str, heading: str, value: object, lit: bool = False) -> str:
        marks = {"lit": lit or heading in lit_columns, "wrong": value == WRONG}
        classes = " ".join(mark for mark, applies in marks.items() if applies)
        return f'<{tag} class="{classes}">{escape(str(value))}</{tag}>'

    head = "".join(cell("th", heading, heading) for heading in columns)
    body = "".join(
        "<tr>{}</tr>".format(
            "".join(cell("td", *pair, i in lit_lines) for pair in zip(columns, line, strict=True))
        )
        for i, line in enumerate(zip(*columns.values(), strict=True))
    )
    foot = "".join(cell("td", h, totals.get(h, "")) for h in columns) if totals else ""
    st.html(
        f'<div class="steps-table" role="region" tabindex="0" aria-label="{escape(name)}"><table>'
        f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody>"
        f"{foot and f'<tfoot><tr>{foot}</tr></tfoot>'}</table></div>"
    )
