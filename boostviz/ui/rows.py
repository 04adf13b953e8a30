"""The way from a row, wherever it is listed, to "Why this row?"."""

from __future__ import annotations

import streamlit as st

from boostviz.text import steps as text
from boostviz.ui import state

STEPS_PAGE = "pages/2_Step_by_step.py"
WHY = "why-this-row"


def row_parameters(number: int | None, test: bool = False) -> dict[str, object]:
    """What the link says to open a row as it is. None stands for a parameter to remove."""
    return {"section": WHY, "row": number, "of": "test" if test else None, "point": None}


def why_link(number: int | None = None, label: str | None = None, test: bool = False) -> None:
    """A link from another page, which keeps the session. `label` is Markdown.

    Say that it is a `test` row, because a separate test file repeats the training file's numbers.
    """
    asked = state.link_to("steps") | row_parameters(number, test)
    label = label or (text.SECTIONS[WHY]() if number is None else text.WHY_ROW(row=number))
    parameters = {name: str(value) for name, value in asked.items() if value is not None}
    st.page_link(STEPS_PAGE, label=label, query_params=parameters)
