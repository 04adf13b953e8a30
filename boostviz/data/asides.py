"""Rows in and below a table that are not data: repeated headers, remarks, totals and footers."""

from __future__ import annotations

import re

import numpy as np

from boostviz.data.dataset import DataError
from boostviz.data.grid import Cells, matches
from boostviz.data.header import Top
from boostviz.data.question import counted, quoted

_LONGEST_FOOTER = 10  # rows
_MOST_GAPS = 100
_FOOTER = re.compile(
    r"((grand )?totals?|sum|summe|gesamt|average|mean|合计|总计|合計|итого):?$"
    r"|(sources?|notes?|quelle|来源|注) ?[:：]|©|[\[(]\d+ rows",
    re.I,
)
_SUMMARY = re.compile(r"(median|min(imum)?|max(imum)?|count|sd|std|st ?dev):?$", re.I)


def without_asides(top: Top, header: int | None, body: np.ndarray) -> tuple[np.ndarray, list[str]]:
    """The rows of `body` that are data, and notes on the others. `header` is a row of the grid."""
    grid, notes = top.grid, []
    if header is not None:
        copies = np.logical_and.reduce([c.codes[body] == c.codes[header] for c in grid])
        if copies.any():
            notes.append(f"Skipped {counted(copies.sum(), 'repeat')} of the header.")
            body = body[~copies]
    if (remarks := _remarks(grid, body)).any():
        first = quoted([_opening(grid, body[remarks.argmax()])[0]])
        notes.append(f"Skipped {counted(remarks.sum(), 'row')} of remarks, from {first}.")
        body = body[~remarks]
    end = _before_totals(grid, body[: _before_other_block(top, body)])
    if end < len(body):
        first = quoted([_opening(grid, body[end])[0]])
        notes.append(f"Skipped {counted(len(body) - end, 'row')} below the data, from {first}.")
    return body[:end], notes


def _opening(grid: list[Cells], row: int) -> tuple[str, bool]:
    """A row's first text, and whether no other row has it in that column."""
    texts = ((cells, cells.values[cells.codes[row]].as_py()) for cells in grid)
    cells, text = next(pair for pair in texts if pair[1])
    return text, cells.counts[cells.codes[row]] == 1


def _remarks(grid: list[Cells], body: np.ndarray) -> np.ndarray:
    """Comments, and words alone on a row. In a label column, each would become a class."""
    columns = [cells for cells in grid if cells.filled[body].any()]
    if not columns:
        return np.zeros(len(body), dtype=bool)
    first = columns[0]
    remarks = matches(first.values, r"^(#+|//) ")[first.codes[body]]
    if len(columns) > 2:
        alone = ~np.logical_or.reduce([cells.filled for cells in columns[1:]])
        # A row that holds only its id is a row without a label, not a remark.
        phrase = matches(first.values, r"^#|\pL.*[ :]") & (first.counts == 1)
        remarks |= (alone & phrase[first.codes])[body]
    return remarks & (2 * remarks.sum() < len(body))


def _before_other_block(top: Top, body: np.ndarray) -> int:
    """Where an empty row is followed by words in place of numbers: a footer or another table."""
    after_gap = np.flatnonzero(np.diff(body) > 1)[:_MOST_GAPS] + 1
    if not len(after_gap):
        return len(body)
    heads = Top(top.grid, body[after_gap])
    words, figures = heads.word[:, top.numeric].sum(1), heads.figure[:, top.numeric].sum(1)
    for at in after_gap[words >= np.maximum(figures, 1)]:
        named = (cells for cells, numeric in zip(top.grid, top.numeric, strict=True) if not numeric)
        if any(c.filled[body[at]] and c.counts[c.codes[body[at]]] > 1 for c in named):
            continue  # it has a category of the table's
        if top.numeric.all() and figures[after_gap == at][0] > 0:
            continue  # one stray word among numbers
        if len(body) - at > min(at, _LONGEST_FOOTER):
            raise DataError(
                f"Another table seems to begin after data row {at:,}, at "
                f"{quoted([_opening(top.grid, body[at])[0]])}. Keep one table in a file or sheet."
            )
        return int(at)
    return len(body)


def _before_totals(grid: list[Cells], body: np.ndarray) -> int:
    end = len(body)
    for at in range(len(body) - 1, max(1, len(body) - _LONGEST_FOOTER), -1):
        text, once = _opening(grid, body[at])
        if once and _FOOTER.match(text):
            end = at
        elif not (once and _SUMMARY.match(text)):  # only under a total, for Max is also a name
            break
    return end
