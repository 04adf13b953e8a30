"""How large a table may be."""

from boostviz.data.dataset import DataError

MAX_BYTES = 50 * 2**20
MAX_UNPACKED_BYTES = 250 * 2**20  # a workbook's XML, or a Parquet file's columns
MAX_ROWS = 500_000
MAX_FEATURES = 1_000  # after encoding
MAX_COLUMNS = 1_100  # before encoding: room for the label and for columns left out
MAX_CLASSES = 50
MAX_CELLS = 25_000_000  # rows × columns; about what fits in a text file of MAX_BYTES
MAX_SHEET_CELLS = 10_000_000  # the rectangle around a sheet's filled cells
MAX_ENCODED_CELLS = 50_000_000  # rows × features; 400 MB
MAX_LINE = 2**20  # characters
MAX_MARGIN_ROWS = 1_000  # titles, the header and totals, on top of MAX_ROWS
CHUNK_CELLS = 1_000_000  # read between checks


def check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise DataError(
            f"The file is larger than the limit of {MAX_BYTES >> 20} MB. "
            "Keep fewer rows or columns."
        )


def check_lines(text: str) -> None:
    start = 0
    while len(text) - start > MAX_LINE:
        start = text.rfind("\n", start, start + MAX_LINE + 1) + 1
        if not start:
            raise DataError(
                f"A line is longer than the limit of {MAX_LINE:,} characters. "
                f"Put each row on its own line, with at most {MAX_FEATURES:,} columns."
            )


def check_unpacked(size: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise DataError(
            f"The file unpacks to more than the limit of {MAX_UNPACKED_BYTES >> 20} MB. "
            "Keep fewer sheets, rows or columns, or save the table as CSV."
        )


def check_shape(rows: int, columns: int, *, margin: int = MAX_MARGIN_ROWS) -> None:
    if rows > MAX_ROWS + margin:
        raise DataError(f"The table has more than the limit of {MAX_ROWS:,} rows. Keep fewer rows.")
    if columns > MAX_COLUMNS:
        raise DataError(
            f"The table has {columns:,} columns and the limit is {MAX_FEATURES:,} features. "
            "Keep fewer columns."
        )
    if rows * columns > MAX_CELLS:
        raise DataError(
            f"The table has more than the limit of {MAX_CELLS:,} cells. Keep fewer rows or columns."
        )
