"""How large a table may be."""

from boostviz.data.errors import DataError
from boostviz.text import data as messages

MAX_BYTES = 50 * 2**20
MAX_UNPACKED_BYTES = 250 * 2**20  # a workbook's XML, or a Parquet file's columns
MAX_ROWS = 500_000
MAX_FEATURES = 1_000  # after encoding
MAX_COLUMNS = 1_100  # before encoding: room for the label and for columns left out
MAX_CLASSES = 50
MAX_TARGET = 1e30  # in size; pictures hold predictions in 32 bits
MAX_CELLS = 25_000_000  # rows × columns; about what fits in a text file of MAX_BYTES
MAX_SHEET_CELLS = 10_000_000  # the rectangle around a sheet's filled cells
MAX_ENCODED_CELLS = 50_000_000  # rows × features; 400 MB
MAX_LINE = 2**20  # characters
MAX_MARGIN_ROWS = 1_000  # titles, the header and totals, on top of MAX_ROWS
CHUNK_CELLS = 1_000_000  # read between checks


def check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise DataError(messages.FILE_TOO_LARGE(mb=MAX_BYTES >> 20))


def check_lines(text: str) -> None:
    start = 0
    while len(text) - start > MAX_LINE:
        start = text.rfind("\n", start, start + MAX_LINE + 1) + 1
        if not start:
            raise DataError(messages.LINE_TOO_LONG(characters=MAX_LINE, columns=MAX_FEATURES))


def check_unpacked(size: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise DataError(messages.UNPACKS_TOO_LARGE(mb=MAX_UNPACKED_BYTES >> 20))


def check_shape(rows: int, columns: int, *, margin: int = MAX_MARGIN_ROWS) -> None:
    if rows > MAX_ROWS + margin:
        raise DataError(messages.TOO_MANY_ROWS(limit=MAX_ROWS))
    if columns > MAX_COLUMNS:
        raise DataError(messages.TOO_MANY_COLUMNS(columns=columns, limit=MAX_FEATURES))
    if rows * columns > MAX_CELLS:
        raise DataError(messages.TOO_MANY_CELLS(limit=MAX_CELLS))
