"""Rows of text with more cells than the header has names."""

from __future__ import annotations

from itertools import pairwise

import numpy as np

from boostviz.data.dataset import DataError
from boostviz.data.delimited import SEPARATORS, too_many_cells
from boostviz.data.grid import Cells, Layout, matches
from boostviz.data.numbers import parse_numbers
from boostviz.data.question import Question, counted, quoted


def line_up(names: list[str], columns: list[Cells], fill: np.ndarray, layout: Layout) -> list[str]:
    """Names for the columns. Longer rows are refused, as their cells sit under the wrong names."""
    rows, named = len(columns[0].codes), np.flatnonzero([name != "" for name in names])
    usual = np.flatnonzero(2 * fill > rows)
    width = 1 + max([*named[-1:], *usual[-1:]], default=len(names))
    if len(named) and named[0] == 0 and (unnamed := width - 1 - named[-1]):
        if len(named) == 1 and unnamed == 1:
            width = 1
        elif unnamed == 1 and _are_row_names(columns, layout):
            return ["", *names[:-1]]  # R and pandas write no name above the row names
        elif any(_could_be_one_number(*pair, layout) for pair in pairwise(columns[:width])):
            raise DataError(
                f"The header has {counted(named[-1] + 1, 'name')} and the rows have {width:,} "
                "cells. Put quotes around numbers that contain a comma, or name every column."
            )
    for cells in columns[width:]:
        if (extra := cells.filled).any():
            row = int(extra.argmax())
            left = quoted(cells.texts(slice(row, row + 1)).to_pylist())
            message = too_many_cells(f"Data row {row + 1:,}, which goes on to {left},", layout)
            raise Question(message, "separator", SEPARATORS)
    _check_quotes(columns, width, layout.separator or "")
    return names


def _are_row_names(columns: list[Cells], layout: Layout) -> bool:
    first = columns[0]
    if len(first.values) < len(first.codes) or matches(first.values, r"^-?\d*[.,]\d+$").any():
        return False
    if _could_be_one_number(first, columns[1], layout):
        return bool((np.diff(parse_numbers(first.values)[first.codes]) > 0).all())
    return True


def _could_be_one_number(left: Cells, right: Cells, layout: Layout) -> bool:
    """Whether two columns could be the halves of 1,75 or 12,500."""
    return bool(
        layout.separator == ","
        and matches(left.values, r"^-?\d+$").any()
        and matches(right.values, r"^\d+$|^\d{3}\.\d+$").any()
    )


def _check_quotes(columns: list[Cells], width: int, separator: str) -> None:
    for cells in columns:
        # Two stray quotation marks make one cell of all the rows between them.
        if len(broken := np.flatnonzero(matches(cells.values, r"\n"))) == 1 and width > 2:
            text = cells.values[broken[0]].as_py()
            if text.count(separator) >= (width - 1) * text.count("\n"):
                raise DataError(
                    f"The cell {quoted([text])} swallows the rows after it. "
                    "Remove the quotation mark before it."
                )
