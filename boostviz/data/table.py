"""The first stage of reading: any source -> named columns of text."""

from __future__ import annotations

import os
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO, Any

import numpy as np

from boostviz.data import limits
from boostviz.data.asides import without_asides
from boostviz.data.dataset import DataError
from boostviz.data.delimited import read_delimited
from boostviz.data.grid import Cells, Layout, matches
from boostviz.data.header import Top, unique_names
from boostviz.data.overhang import line_up
from boostviz.data.question import Question, counted, quoted

Source = str | os.PathLike[str] | bytes | bytearray | IO[Any]


@dataclass(frozen=True, eq=False)
class Table:
    """A parsed file. It is never changed, so it can be kept and built from many times."""

    columns: dict[str, Cells]
    layout: Layout
    notes: tuple[str, ...] = ()
    index: str | None = None  # a first column that the header leaves unnamed

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(self.columns)

    def __len__(self) -> int:
        return len(next(iter(self.columns.values())).codes)


def read_table(
    source: Source | Table,
    *,
    encoding: str | None = None,
    separator: str | None = None,
    header: bool | None = None,
    sheet: str | int | None = None,
    expected: tuple[str, ...] = (),
) -> Table:
    """Parse a source. A row that holds most of the `expected` names is the header."""
    if isinstance(source, Table):
        return source
    content = _content(source)
    if isinstance(content, bytes) and content.startswith(b"PAR1\x15"):
        from boostviz.data.parquet import read_parquet

        names, grid, notes = read_parquet(content)
        columns = dict(zip(unique_names(names), grid, strict=True))
        return _checked(Table(columns, Layout("parquet"), tuple(notes)))
    if isinstance(content, bytes) and content[:4] in (b"PK\3\4", b"\xd0\xcf\x11\xe0"):
        from boostviz.data.workbook import read_workbook

        grid, layout = read_workbook(content, sheet)
    else:
        grid, layout = read_delimited(content, encoding, separator)
    # Rows to predict from one feature are rightly one column.
    if separator is None and len(expected) != 2:
        grid = _split_single_column(grid)
    try:
        return _checked(_cut_out(grid, layout, header, expected))
    except Question as question:
        question.layout = layout
        raise


def _content(source: Source) -> bytes | str:
    if isinstance(source, str | os.PathLike):
        try:
            with Path(source).open("rb") as file:
                return _content(file)
        except (OSError, ValueError) as error:
            if isinstance(error, DataError):
                raise
            cause = getattr(error, "strerror", None) or error
            raise DataError(
                f"Cannot open {quoted([Path(source).name])}: {cause}. Check the path; "
                "the text of a table goes in as bytes or io.StringIO."
            ) from error
    if isinstance(source, bytes | bytearray):
        content = bytes(source)
    else:
        if source.seekable():
            source.seek(0)  # the same upload is read again whenever an option changes
        content = source.read(limits.MAX_BYTES + 1)
    limits.check_bytes(len(content))
    return content or ""


def _checked(table: Table) -> Table:
    if not table.columns or not len(table):
        message = "The file has column names but no rows. Add a row for each example."
        raise Question(message, "header", (True, False))
    limits.check_shape(len(table), len(table.columns), margin=0)
    return table


def _cut_out(
    grid: list[Cells], layout: Layout, header: bool | None, expected: tuple[str, ...]
) -> Table:
    rows = _filled_rows(grid, layout)
    top = Top(grid, rows)
    at, start = top.find(header, expected)
    notes = []
    if skipped := start - (at is not None):
        first = next(filter(None, top.text[0 if at != 0 else 1]))
        notes.append(f"Skipped {counted(skipped, 'row')} above the data, from {quoted([first])}.")
    names = [""] * len(grid) if at is None else list(top.text[at])
    body, asides = without_asides(top, None if at is None else rows[at], rows[start:])
    notes += asides
    columns = [cells.take(body) for cells in grid]
    fill = np.array([cells.filled.sum() for cells in columns])
    if layout.format == "text":
        names = line_up(names, columns, fill, layout)
    kept = np.flatnonzero((fill > 0) | np.array([name != "" for name in names]))
    if at is None and len(kept):
        kept = np.arange(kept[0], kept[-1] + 1)  # columns are known by position
        notes.append("The file has no header, so columns are named by position.")
    if len(layout.sheets) > 1:
        notes.append(f"Read the sheet {quoted([layout.sheet])}.")
    if not (layout.encoding or "utf").startswith("utf"):
        notes.append(f"Read the text as {layout.encoding}; choose another if names look wrong.")
    unique = unique_names([names[column] for column in kept])
    return Table(
        {name: columns[column] for name, column in zip(unique, kept, strict=True)},
        replace(layout, header=at is not None),
        tuple(notes),
        index=unique[0] if at is not None and unique and not names[kept[0]] else None,
    )


def _filled_rows(grid: list[Cells], layout: Layout) -> np.ndarray:
    """Rows with more in them than ruled lines and code fences."""
    filled = np.zeros(len(grid[0].codes) if grid else 0, dtype=bool)
    for cells in grid:
        filled |= ~matches(cells.values, r"^(|[-=+:| ]{3,}|:-|-:|```\w*)$")[cells.codes]
    if not filled.any():
        message = "The table is empty. Choose one with a row for each example."
        raise Question(message, "sheet" if layout.sheets else "", layout.sheets)
    return np.flatnonzero(filled)


def _split_single_column(grid: list[Cells]) -> list[Cells]:
    """A spreadsheet that opens a CSV with another separator keeps each whole line in one cell."""
    columns = [cells for cells in grid if cells.filled.any()]
    if len(columns) != 1 or matches(columns[0].values, "[,;\t]").mean() < 0.75:
        return grid
    return read_delimited("\n".join(columns[0].texts().to_pylist()), None, None)[0]
