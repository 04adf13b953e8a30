"""A widget for each guess that the reader makes about a file."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import streamlit as st

from boostviz.data.delimited import ENCODINGS, SEPARATORS
from boostviz.data.load import Layout
from boostviz.ui.data import session
from boostviz.ui.data.uploads import Request
from boostviz.ui.tied import tied

LABELS = {
    "label": "Label column",
    "positive": "Positive class",
    "encoding": "Encoding",
    "separator": "Separator",
    "header": "Header",
    "sheet": "Sheet",
    "decimal": "Decimal mark",
    "day_first": "Dates",
}
WORDS: dict[str, dict[Any, str]] = {
    "separator": {",": "Comma", ";": "Semicolon", "\t": "Tab", "|": "Bar", " ": "Spaces"},
    "header": {True: "Names the columns", False: "None"},
    "decimal": {".": "Point: 1.5", ",": "Comma: 1,5"},
    "day_first": {True: "Day first", False: "Month first"},
}


def guess(
    request: Request,
    option: str,
    value: Any,
    choices: Iterable[Any] = (),
    place: str = "",
    **layout: Any,
) -> None:
    """Shows `value`, or nothing for None. Another choice is tried on `request`."""
    words = WORDS.get(option, {})
    offered = list(dict.fromkeys([*(choices or words), *[value] * (value is not None)]))

    def changed(chosen: Any) -> None:
        if chosen is not None:
            tell(request, option, chosen)

    st.selectbox(
        LABELS[option],
        format_func=lambda choice: words.get(choice, str(choice)),
        placeholder="Choose",
        **tied(f"guess-{place}-{option}", value, changed, offered),
        **layout,
    )


def tell(request: Request, option: str, value: Any) -> None:
    session.keep(session.uploads().trying(request.told(option, value)))


def forget(request: Request) -> None:
    session.keep(session.uploads().trying(Request(request.source, request.test)))


def parsing_guesses(
    request: Request, layout: Layout, place: str, skip: str = "", **style: Any
) -> None:
    """The guesses that decide where a file's cells are, as far as its format has them."""
    choices: dict[str, Iterable[Any]] = {}
    if layout.format == "text":
        choices |= {"encoding": ENCODINGS, "separator": SEPARATORS}
    if layout.sheets:
        choices["sheet"] = layout.sheets
    if layout.format != "parquet":
        choices["header"] = ()
    choices.pop(skip, None)
    for option, offered in choices.items():
        value = request.options.get(option, getattr(layout, option))
        guess(request, option, value, offered, place, **style)
