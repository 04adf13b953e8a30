"""Excel and ODS workbooks -> a grid of cells."""

from __future__ import annotations

import io
import re
import zlib
from datetime import timedelta
from itertools import islice
from typing import Any
from xml.etree.ElementTree import ParseError
from xml.parsers.expat import ExpatError
from zipfile import BadZipFile, ZipFile

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from boostviz.data import limits
from boostviz.data.cells import Cells, Grid, Layout, typed_numbers
from boostviz.data.errors import DataError, Note, Question
from boostviz.data.extent import Formatting, check_sheet, measure_ods, measure_xlsx, xlsx_formatting
from boostviz.text import data as messages
from boostviz.text.formats import quoted

_DAMAGE = (
    *(CalamineError, BadZipFile, zlib.error, ExpatError, ParseError),
    *(ValueError, LookupError, RuntimeError, OSError, EOFError, OverflowError),
)
_ODS_DURATION = re.compile(r"-?PT\d{1,6}H\d+M[\d.]+S")


def read_workbook(content: bytes, sheet: str | int | None) -> Grid:
    try:
        return _read(content, sheet)
    except DataError:
        raise
    except _DAMAGE as error:
        raise DataError(messages.DAMAGED_WORKBOOK()) from error


def _read(content: bytes, sheet: str | int | None) -> Grid:
    archive = _archive(content) if content.startswith(b"PK") else None
    ods = archive is not None and "content.xml" in archive.namelist()
    formats = measure_ods(archive) if archive and ods else {}
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    worksheets = [s for s in book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
    names = tuple(s.name for s in worksheets)
    wanted = tuple(s.name for s in worksheets if s.visible == SheetVisibleEnum.Visible) or names
    if isinstance(sheet, int) and 0 <= sheet < len(names):
        wanted = (names[sheet],)
    elif sheet in names:
        wanted = (str(sheet),)
    elif sheet is not None:
        message = messages.NO_SUCH_SHEET(sheet=quoted([sheet]), sheets=quoted(names))
        raise Question(message, "sheet", names)
    if archive and not ods:
        measure_xlsx(archive, names, wanted)
    sheets = [book.get_sheet_by_name(name, load_merged_cells=not ods) for name in wanted]
    # The first sheet, unless it is small enough beside another to be a cover or notes.
    sizes = [s.height * (s.width - 1) for s in sheets]
    chosen = next(s for s, size in zip(sheets, sizes, strict=True) if 5 * size >= max(sizes))
    check_sheet(chosen.name, chosen.height, chosen.width, names)
    formatting = formats.get(chosen.name, Formatting())
    if not ods:
        formatting = xlsx_formatting(archive, chosen.name) if archive else formatting
        formatting.merged = chosen.merged_cell_ranges
    columns, notes = _cells(chosen, formatting)
    if others := [name for name in names if name != chosen.name]:
        read = quoted([chosen.name])
        sentence = messages.ONE_SHEET(sheet=read, others=quoted(others))
        brief = messages.ONE_SHEET_BRIEF(sheet=read)
        notes.append(Note(sentence, "skipped", brief) if sheet is None else Note(sentence))
    layout = Layout("ods" if ods else "excel", sheet=chosen.name, sheets=names)
    return Grid(columns, layout, tuple(notes))


def _archive(content: bytes) -> ZipFile:
    archive = ZipFile(io.BytesIO(content))
    limits.check_unpacked(sum(part.file_size for part in archive.infolist()))
    parts = set(archive.namelist())
    if len(parts & {"xl/workbook.xml", "content.xml"}) != 1 or "xl/workbook.bin" in parts:
        raise DataError(messages.ARCHIVE())
    if archive.testzip():  # also catches a part that is larger than it claims
        raise BadZipFile
    return archive


def _cells(sheet: CalamineSheet, formatting: Formatting) -> tuple[list[Cells], list[Note]]:
    if not sheet.height or not sheet.end:
        return [], []
    rows, blocks = sheet.iter_rows(), []
    while block := list(islice(rows, limits.CHUNK_CELLS // sheet.width)):
        blocks.append([_texts(column) for column in zip(*block, strict=True)])
    texts = [pa.concat_arrays(parts) for parts in zip(*blocks, strict=True)]
    top, left = sheet.end[0] + 1 - len(texts[0]), sheet.end[1] + 1 - len(texts)
    if formatting.merged:
        texts = _unmerged(texts, np.array(formatting.merged) - (top, left))
    columns, notes = [Cells.of(column) for column in texts], []
    filled = np.array([cells.filled for cells in columns])
    if count := _count(formatting.hidden_rows, top + np.flatnonzero(filled.any(axis=0))):
        notes.append(
            Note(messages.HIDDEN_ROWS(count), "doubtful", messages.HIDDEN_ROWS_BRIEF(count))
        )
    if count := _count(formatting.hidden_columns, left + np.flatnonzero(filled.any(axis=1))):
        brief = messages.HIDDEN_COLUMNS_BRIEF(count)
        notes.append(Note(messages.HIDDEN_COLUMNS(count), "doubtful", brief))
    return columns, notes


def _count(spans: list[range], places: np.ndarray) -> int:
    """How many of the sorted places lie in the spans."""
    return int(np.diff(np.searchsorted(places, [(s.start, s.stop) for s in spans])).sum())


def _unmerged(texts: list[pa.Array], ranges: np.ndarray) -> list[pa.Array]:
    """A merged cell's value in each cell that it covers. A title stays in its first column."""
    flat = Cells.of(pa.concat_arrays(texts))
    codes, filled = (a.reshape(len(texts), -1).T.copy() for a in (flat.codes, flat.filled))
    height, width = codes.shape
    covered = 0
    for (top, left), (bottom, right) in ranges:
        if 0 <= top < height and 0 <= left < width and filled[top, left]:
            right = right if filled[top].sum() > 1 else left
            block = codes[top : bottom + 1, left : right + 1]
            block[:] = codes[top, left]
            if (covered := covered + block.size) > codes.size:
                raise ValueError("merged ranges overlap")
    limits.check_unpacked(int(pc.binary_length(flat.values).to_numpy()[codes].sum()))
    return [flat.values.take(column) for column in codes.T]


def _texts(column: tuple[Any, ...]) -> pa.Array:
    texts = pa.array([str(cell) if type(cell) is float else _text(cell) for cell in column])
    return pc.if_else([type(cell) is float for cell in column], typed_numbers(texts), texts)


def _text(cell: Any) -> str:
    """A duration is written as hours, minutes and seconds, however long it is."""
    if isinstance(cell, str) and cell.startswith(("PT", "-PT")) and _ODS_DURATION.fullmatch(cell):
        cell = pd.Timedelta(cell)
    if not isinstance(cell, timedelta):
        return str(cell)
    minutes, seconds = divmod(round(abs(cell.total_seconds()), 3), 60)
    sign = "-" * (cell < timedelta())
    clock = f"{sign}{minutes // 60:02.0f}:{minutes % 60:02.0f}:{seconds:06.3f}"
    return clock.removesuffix(".000")
