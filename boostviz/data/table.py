"""Any source -> a table: named columns of text, without the rows that are not data."""

from __future__ import annotations

import os
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import IO, Any

import numpy as np
import pyarrow as pa

from boostviz.data import limits
from boostviz.data.arff import is_arff, read_arff
from boostviz.data.cells import Cells, Grid, Layout, Schema, matches
from boostviz.data.dataset import unique_names
from boostviz.data.delimited import decode, read_delimited
from boostviz.data.errors import DataError, Note, Question
from boostviz.data.header import (
    Expected,
    HeaderDetector,
    first_text,
    footer_rows,
    orange_header,
    ragged_rows,
    remark_rows,
)
from boostviz.data.values import spelling_key
from boostviz.text import Plural
from boostviz.text import data as messages
from boostviz.text.formats import quoted

Source = str | os.PathLike[str] | bytes | bytearray | IO[Any]

_RULED = r"^(|[-=+:| ]{3,}|:-|-:|```\w*)$"  # empty cells, ruled lines and code fences
_UNICODE = ("utf-8", "utf-16", "utf-32")


@dataclass(frozen=True, eq=False)
class Table:
    """A parsed file. It is never changed, so it can be kept and built from many times."""

    columns: dict[str, Cells]  # the data rows
    layout: Layout
    notes: tuple[Note, ...]
    schema: Schema  # the names as typed, and any types and roles that the file declares
    all_rows: list[Cells]  # every row below the header, empty and skipped ones too
    places: np.ndarray  # where the data rows are among those
    old_names: dict[str, str] = field(default_factory=dict)  # the file's, of renamed columns

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(self.columns)

    def __len__(self) -> int:
        return len(self.places)

    def name_in_file(self, name: str) -> str:
        """Guesses go by this name, so that renaming a column changes nothing else."""
        return self.old_names.get(name, name)

    def renamed(self, rename: Mapping[Any, str]) -> Table:
        """No two columns share a name, old or new, so either one finds its column."""
        new = {name: name for name in self.names}
        for wanted, given in rename.items():
            name = self.find(wanted, "rename")
            typed = ("" if given is None else str(given)).encode(errors="replace").decode()
            new[name] = " ".join(Cells.of(pa.array([typed])).at(0).split())  # as in a header
            if not new[name]:
                raise DataError(messages.EMPTY_NAME(name=quoted([name])))
        owners = {self.name_in_file(name): name for name in self.names}
        for name in sorted(new, key=lambda name: new[name] != name):
            if (owner := owners.setdefault(new[name], name)) != name:
                message = messages.NAME_TAKEN if new[owner] == new[name] else messages.NAME_IN_FILE
                raise DataError(message(name=quoted([name]), new=quoted([new[name]])))
        old_names = {new[name]: self.name_in_file(name) for name in self.names}
        return replace(
            self,
            columns={new[name]: cells for name, cells in self.columns.items()},
            old_names={name: old for name, old in old_names.items() if name != old},
        )

    def find(self, wanted: str | int, option: str) -> str:
        """The column that a user gave, by either name or position, for an option of `load_file`."""
        names = self.names
        if isinstance(wanted, int | np.integer) and -len(names) <= wanted < len(names):
            return names[wanted]
        known = {old: name for name, old in self.old_names.items()} | {n: n for n in names}
        if isinstance(wanted, str) and wanted in known:
            return known[wanted]
        alike = {known[name] for name in known if spelling_key(name) == spelling_key(str(wanted))}
        if len(alike) != 1:
            message = messages.NO_SUCH_COLUMN(name=quoted([wanted]), names=quoted(names, 20))
            raise Question(message, option, names)
        return alike.pop()


def read_table(
    source: Source | Table,
    *,
    encoding: str | None = None,
    separator: str | None = None,
    header: bool | None = None,
    sheet: str | int | None = None,
    expected: Expected = (),
    categories: Collection[str] = (),
) -> Table:
    """Parse a source.

    A row that names most of the `expected` columns is the header, and one that holds only one of
    the `categories` is data.
    """
    if isinstance(source, Table):
        return source
    grid = _read_grid(_content(source), encoding, separator, sheet)
    # Rows to predict from one feature are rightly one column.
    if separator is None and len(expected) != 2 and not grid.schema:
        grid = _split_single_column(grid)
    try:
        if grid.schema:
            rows = np.arange(len(grid.columns[0].codes) if grid.columns else 0)
            table = _table(grid, grid.schema, grid.columns, rows)
        else:
            table = _find_table(grid, header, expected, categories)
    except Question as question:
        question.layout = grid.layout
        raise
    if not encoding and not (grid.layout.encoding or "utf-8").startswith(_UNICODE):
        return replace(table, notes=(*table.notes, *_encoding_notes(table)))
    return table


def _content(source: Source) -> bytes | str:
    if isinstance(source, str | os.PathLike):
        try:
            with Path(source).open("rb") as file:
                source = file.read(limits.MAX_BYTES + 1)
        except (OSError, ValueError) as error:
            name, cause = quoted([Path(str(source)).name]), getattr(error, "strerror", None)
            raise DataError(messages.CANNOT_OPEN(name=name, cause=cause or error)) from error
    if isinstance(source, bytes | bytearray):
        content = bytes(source)
    else:
        if source.seekable():
            source.seek(0)  # the same upload is read again whenever an option changes
        content = source.read(limits.MAX_BYTES + 1)
    limits.check_bytes(len(content))
    return content or ""


def _read_grid(
    content: bytes | str, encoding: str | None, separator: str | None, sheet: str | int | None
) -> Grid:
    if isinstance(content, bytes) and content.startswith(b"PAR1\x15"):
        from boostviz.data.parquet import read_parquet

        return read_parquet(content)
    if isinstance(content, bytes) and content[:4] in (b"PK\3\4", b"\xd0\xcf\x11\xe0"):
        from boostviz.data.workbook import read_workbook

        return read_workbook(content, sheet)
    text, encoding = decode(content, encoding)
    return read_arff(text, encoding) if is_arff(text) else read_delimited(text, encoding, separator)


def _split_single_column(grid: Grid) -> Grid:
    """A spreadsheet that opens a CSV with another separator keeps each whole line in one cell."""
    columns = [cells for cells in grid.columns if cells.filled.any()]
    if len(columns) != 1 or matches(columns[0].values, "[,;\t]").mean() < 0.75:
        return grid
    lines = read_delimited("\n".join(columns[0].texts().to_pylist()), None, None)
    return replace(grid, columns=lines.columns, lengths=lines.lengths)


def _find_table(
    grid: Grid, header: bool | None, expected: Expected, categories: Collection[str]
) -> Table:
    cells, layout = grid.columns, grid.layout
    rows = np.flatnonzero(np.any([~matches(c.values, _RULED)[c.codes] for c in cells], axis=0))
    if not len(rows):
        raise Question(messages.EMPTY_TABLE(), "sheet" if layout.sheets else "", layout.sheets)
    top, notes = HeaderDetector(cells, rows), list(grid.notes)
    named: int | None  # the header's row
    if header is not False and (orange := orange_header(cells)):
        notes.append(Note(messages.ORANGE_HEADER()))
        schema, first = orange
        named, body = 0, rows[rows >= first]
    else:
        at, start = top.find(header, expected)
        above = rows[:start] if at is None else np.delete(rows[:start], at)
        notes += _skipped(messages.SKIPPED_ABOVE, messages.SKIPPED_ABOVE_BRIEF, cells, above)
        named, body = (None if at is None else rows[at]), rows[start:]
        schema = Schema(["" if named is None else (c.raw or c).at(named) for c in cells])
        first = (rows[start - 1] + 1 if start else 0) if named is None else named + 1
        if first not in rows[: start + 1] and any(c.filled[first : first + 1].any() for c in cells):
            first += 1  # a ruled line under the names
    body, skipped = _data_rows(top, named, body, categories)
    notes += skipped
    all_rows, places = [c.take(np.arange(first, len(c.codes))) for c in cells], body - first
    names = [name if name.strip() else "" for name in schema.names]
    if layout.format == "text" or grid.lengths is not None:
        lengths = None if grid.lengths is None else grid.lengths[body]
        names, short = ragged_rows(names, [c.take(places) for c in all_rows], layout, lengths)
        notes += short
    kept = [at for at, name in enumerate(names) if name or cells[at].filled[body].any()]
    if named is None and kept:
        kept = list(range(kept[0], kept[-1] + 1))  # columns are known by position
        notes.append(Note(messages.NO_HEADER()))
    schema = Schema(
        [names[old] for old in kept],
        {new: schema.types[old] for new, old in enumerate(kept) if old in schema.types},
        tuple(new for new, old in enumerate(kept) if old in schema.labels),
        tuple(new for new, old in enumerate(kept) if old in schema.ignored),
    )
    grid = replace(grid, layout=replace(layout, header=named is not None), notes=tuple(notes))
    return _table(grid, schema, [all_rows[at] for at in kept], places)


def _data_rows(
    top: HeaderDetector, header: int | None, body: np.ndarray, categories: Collection[str]
) -> tuple[np.ndarray, list[Note]]:
    """The rows of `body` that are data, and notes on the others."""
    cells, copies = top.grid, body[:0]
    if header is not None:
        is_copy = np.all([c.codes[body] == c.codes[header] for c in cells], axis=0)
        body, copies = body[~is_copy], body[is_copy]
    is_remark = remark_rows(cells, body, categories)
    body, remarks = body[~is_remark], body[is_remark]
    body, footer = np.split(body, [len(body) - footer_rows(top, body)])
    return body, [
        *_skipped(messages.SKIPPED_HEADERS, messages.SKIPPED_HEADERS_BRIEF, cells, copies),
        *_skipped(messages.SKIPPED_REMARKS, messages.SKIPPED_REMARKS_BRIEF, cells, remarks),
        *_skipped(messages.SKIPPED_BELOW, messages.SKIPPED_BELOW_BRIEF, cells, footer),
    ]


def _skipped(sentence: Plural, brief: Plural, cells: list[Cells], rows: np.ndarray) -> list[Note]:
    if not len(rows):
        return []
    first = quoted([first_text(cells, rows[0])[0]])
    return [Note(sentence(len(rows), first=first), "skipped", brief(len(rows)))]


def _table(grid: Grid, schema: Schema, all_rows: list[Cells], places: np.ndarray) -> Table:
    if not all_rows or not len(places):
        raise Question(messages.NO_ROWS(), "header", (True, False))
    limits.check_shape(len(places), len(all_rows), margin=0)
    names = unique_names(Cells.of(pa.array(schema.names)).texts().to_pylist())
    columns = {name: cells.take(places) for name, cells in zip(names, all_rows, strict=True)}
    return Table(columns, grid.layout, grid.notes, schema, all_rows, places)


def _encoding_notes(table: Table) -> list[Note]:
    """A legacy encoding is a guess, which the words that depend on it let the user judge."""
    texts = [pa.array(table.names), *(cells.values for cells in table.columns.values())]
    words = [w for t in texts for w in t.filter(matches(t, "[^[:ascii:]]"))[:3].to_pylist()]
    blanks = {"encoding": table.layout.encoding, "names": quoted(words[:3])}
    brief = messages.GUESSED_ENCODING_BRIEF(**blanks)
    return [Note(messages.GUESSED_ENCODING(**blanks), "doubtful", brief)] if words else []
