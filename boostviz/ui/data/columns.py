"""How a file was read, with a widget to overrule each guess."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import streamlit as st

from boostviz.data.columns import TYPES, Column
from boostviz.figures.words import count
from boostviz.text.formats import quoted
from boostviz.ui.data import guesses
from boostviz.ui.data.preview import show_notes
from boostviz.ui.data.uploads import Loaded
from boostviz.ui.text import plain
from boostviz.ui.tied import tied

WIDTH = 175  # two to a line on a phone
COLUMNS_PER_PAGE = 25
LONGEST_NAME = 60


def reading_section(loaded: Loaded) -> None:
    request, reading = loaded.request, loaded.data.reading
    assert reading
    with st.container(horizontal=True, vertical_alignment="bottom"):
        guesses.parsing_guesses(request, reading, "page", width=WIDTH)
        if reading.format == "text":
            guesses.guess(request, "decimal", reading.decimal, place="page", width=WIDTH)
        if reading.day_first is not None:
            guesses.guess(request, "day_first", reading.day_first, place="page", width=WIDTH)
        if reading.positive is not None:
            classes = sorted(loaded.data.classes[:2], key=str)
            guesses.guess(request, "positive", reading.positive, classes, "page", width=WIDTH)
        if request.options:
            st.button("Guess again", on_click=guesses.forget, args=(request,))
    show_notes(loaded.data.notes)
    st.markdown("**Columns.** The ticked ones are learnt from.")
    pages = -(-len(reading.columns) // COLUMNS_PER_PAGE)
    first = (st.pagination(pages) - 1) * COLUMNS_PER_PAGE if pages > 1 else 0
    with st.container(key="columns"):
        for place in range(first, min(first + COLUMNS_PER_PAGE, len(reading.columns))):
            _column_line(loaded, place, reading.columns[place], reading.label)


def _column_line(loaded: Loaded, place: int, column: Column, label: str) -> None:
    def bound(option: str, value: Any, options: Sequence[str] | None = None) -> dict[str, Any]:
        def changed(chosen: Any) -> None:
            guesses.tell(loaded.request, option, {column.name: chosen})

        widget = tied(f"{option}-{place}", value, changed, options)
        return widget | {"disabled": column.name == label}

    name = column.name[:LONGEST_NAME]
    with st.container(key=f"column-{place}", horizontal=True, vertical_alignment="center"):
        st.checkbox(plain(name), width=220, **bound("use", column.used))
        st.selectbox(
            f"Type of {name}",
            label_visibility="collapsed",
            width=120,
            **bound("types", column.type, TYPES),
        )
        st.caption(_about(loaded, column, label))


def _about(loaded: Loaded, column: Column, label: str) -> str:
    values = loaded.table.columns[column.name].values
    examples = quoted(filter(None, values[:4].to_pylist()))
    facts = [
        "**The label.**" if column.name == label else "",
        f"**Left out: {plain(column.reason)}.**" if column.reason and column.name != label else "",
        f"{count(len(column.encoded), 'feature')}." if column.encoded else "",
        f"{count(column.missing, 'missing cell')}." if column.missing else "",
        plain(examples + ", …" * (len(values) > 4)),
    ]
    return " ".join(filter(None, facts))
