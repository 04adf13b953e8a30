"""Excel and ODS workbooks -> columns of cells."""

from __future__ import annotations

import io
import zlib
from itertools import islice
from typing import Any
from xml.etree.ElementTree import ParseError
from xml.parsers.expat import ExpatError
from zipfile import BadZipFile, ZipFile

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
from boostviz.data.dataset import DataError
from boostviz.data.extent import check_sheet, measure_ods, measure_xlsx
from boostviz.data.grid import Cells, Layout, typed_numbers
from boostviz.data.question import Question, quoted

_DAMAGE = (
    *(CalamineError, BadZipFile, zlib.error, ExpatError, ParseError),
    *(ValueError, LookupError, RuntimeError, OSError, EOFError, OverflowError),
)


def read_workbook(content: bytes, sheet: str | int | None) -> tuple[list[Cells], Layout]:
    try:
        return _read(content, sheet)
    except DataError:
        raise
    except _DAMAGE as error:
        raise DataError(
            "The file is damaged, has a password, or is not a workbook. "
            "Save it again as .xlsx, .ods or CSV."
        ) from error


def _read(content: bytes, sheet: str | int | None) -> tuple[list[Cells], Layout]:
    archive = _archive(content) if content.startswith(b"PK") else None
    ods = archive is not None and "content.xml" in archive.namelist()
    if archive and ods:
        measure_ods(archive)
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    worksheets = [s for s in book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
    names = tuple(s.name for s in worksheets)
    wanted = tuple(s.name for s in worksheets if s.visible == SheetVisibleEnum.Visible) or names
    if isinstance(sheet, int) and 0 <= sheet < len(names):
        wanted = (names[sheet],)
    elif sheet in names:
        wanted = (str(sheet),)
    elif sheet is not None:
        message = f"There is no sheet {quoted([sheet])}. Choose one of {quoted(names)}."
        raise Question(message, "sheet", names)
    if archive and not ods:
        measure_xlsx(archive, names, wanted)
    sheets = [book.get_sheet_by_name(name, load_merged_cells=False) for name in wanted]
    # The first sheet, unless it is small enough beside another to be a cover or notes.
    sizes = [s.height * (s.width - 1) for s in sheets]
    chosen = next(s for s, size in zip(sheets, sizes, strict=True) if 5 * size >= max(sizes))
    check_sheet(chosen.name, chosen.height, chosen.width, names)
    return _cells(chosen), Layout("ods" if ods else "excel", sheet=chosen.name, sheets=names)


def _archive(content: bytes) -> ZipFile:
    archive = ZipFile(io.BytesIO(content))
    limits.check_unpacked(sum(part.file_size for part in archive.infolist()))
    parts = set(archive.namelist())
    if len(parts & {"xl/workbook.xml", "content.xml"}) != 1 or "xl/workbook.bin" in parts:
        raise DataError(
            "This file is not a table: it is an archive or a document. "
            "Unpack it, or save the table as .xlsx, .ods or CSV."
        )
    if archive.testzip():  # also catches a part that is larger than it claims
        raise BadZipFile
    return archive


def _cells(sheet: CalamineSheet) -> list[Cells]:
    if not sheet.height:
        return []
    rows, blocks = sheet.iter_rows(), []
    while block := list(islice(rows, limits.CHUNK_CELLS // sheet.width)):
        blocks.append([_texts(column) for column in zip(*block, strict=True)])
    return [Cells.of(pa.concat_arrays(parts)) for parts in zip(*blocks, strict=True)]


def _texts(column: tuple[Any, ...]) -> pa.Array:
    texts = pa.array(list(map(str, column)), pa.string())
    return pc.if_else([type(cell) is float for cell in column], typed_numbers(texts), texts)
