"""Excel and ODS workbooks -> columns of cells."""

from __future__ import annotations

import io
import zipfile

import pyarrow as pa
from python_calamine import CalamineError, CalamineWorkbook

from boostviz.data import limits
from boostviz.data.dataset import DataError
from boostviz.data.grid import Cells, Layout, typed_numbers
from boostviz.data.question import Question, quoted


def read_workbook(content: bytes, sheet: str | int | None) -> tuple[list[Cells], Layout]:
    try:
        if content.startswith(b"PK"):
            archive = zipfile.ZipFile(io.BytesIO(content))
            limits.check_unpacked(sum(part.file_size for part in archive.infolist()))
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        names = tuple(book.sheet_names)
        if isinstance(sheet, int) and 0 <= sheet < len(names):
            sheet = names[sheet]
        if sheet is not None and sheet not in names:
            raise Question(f"No sheet {quoted([sheet])}. Choose {quoted(names)}.", "sheet", names)
        chosen = book.get_sheet_by_name(str(sheet or names[0]), load_merged_cells=False)
    except (CalamineError, zipfile.BadZipFile) as error:
        raise DataError("The file is not a readable workbook. Save it again as CSV.") from error
    columns = zip(*chosen.to_python(), strict=True)
    cells = [Cells.of(typed_numbers(pa.array(map(str, c), pa.string()))) for c in columns]
    return cells, Layout("excel", sheet=chosen.name, sheets=names)
