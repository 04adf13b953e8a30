"""Delimited and aligned text -> columns of cells."""

from __future__ import annotations

import csv
import io
import re
from itertools import islice

import chardet
import pandas as pd
import pyarrow as pa

from boostviz.data import limits
from boostviz.data.dataset import DataError
from boostviz.data.grid import Cells, Layout
from boostviz.data.question import Question

SEPARATORS = (",", ";", "\t", "|", " ")
ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "mac-roman", "cp850", "koi8-r"),
    *("gb18030", "big5hkscs", "cp932", "euc_jis_2004", "cp949"),
)
NO_TABLE = "This file is not a table. Use delimited text such as CSV, Excel, ODS or Parquet."
_SAMPLE_LINES = 200
_SNIFFED_CHARACTERS = 6_000
_CHUNK_CELLS = 500_000


def read_delimited(
    content: bytes | str, encoding: str | None, separator: str | None
) -> tuple[list[Cells], Layout]:
    if isinstance(content, bytes):
        content, encoding = _decode(content, encoding)
    text = content.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n").replace("\0", "")
    if not text or text.isspace():
        raise DataError("The file is empty. Choose one with a row for each example.")
    if re.match(r'\s*(\{\s*"|\[\s*[\[{]|<[?!]|<(html|table|svg)\b|%PDF|\{\\rtf)', text, re.I):
        raise DataError(NO_TABLE)
    if declared := re.match(r'"?sep=(.)"?.?\n', text):  # Excel's way to name the separator
        separator, text = separator or declared[1], text[declared.end() - 1 :]
    lines = [line[0] for line in islice(re.finditer(r".*\S.*", text), _SAMPLE_LINES)]
    separator = separator or _sniff(lines)
    if len(separator) != 1 or separator in '"\n':
        raise Question("The separator must be one character.", "separator", SEPARATORS)
    return _parse(text, lines, separator), Layout("text", encoding, separator)


def _decode(content: bytes, encoding: str | None) -> tuple[str, str]:
    encoding = encoding or chardet.detect(
        content, max_bytes=len(content), include_encodings=ENCODINGS, compat_names=False
    ).get("encoding")
    if encoding is None:
        raise DataError(NO_TABLE)
    try:
        return content.decode(encoding), encoding
    except (UnicodeError, LookupError) as error:
        message = f"The file is not {encoding} text. Choose another encoding, or save it as UTF-8."
        raise Question(message, "encoding", ENCODINGS) from error


def _sniff(lines: list[str]) -> str:
    import clevercsv

    # The last lines of the sample are past any title, and a run of spaces is one gap.
    count = max(3, _SNIFFED_CHARACTERS // max(map(len, lines), default=1))
    sample = "\n".join(
        re.sub(" +", " ", line[:_SNIFFED_CHARACTERS].strip(" ")) for line in lines[-count:]
    )
    dialect = clevercsv.Sniffer().sniff(sample, delimiters=SEPARATORS)
    return (dialect and dialect.delimiter) or ","


def _parse(text: str, lines: list[str], separator: str) -> list[Cells]:
    rows = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    width = max(map(len, rows), default=1)
    limits.check_shape(0, width)
    chunks, count = [], 0
    try:
        for chunk in pd.read_csv(
            io.BytesIO(text.encode(errors="replace")),
            sep=r"\s+" if separator == " " else separator,
            names=range(width + 1),  # one to spare, for a separator that ends a line
            dtype="str",
            na_filter=False,
            skipinitialspace=True,
            chunksize=_CHUNK_CELLS // width,
        ):
            count += len(chunk)
            limits.check_shape(count, width)
            chunks.append(pa.Table.from_pandas(chunk, preserve_index=False))
    except pd.errors.ParserError as error:
        raise Question(f"The rows do not line up: {error}", "separator", SEPARATORS) from error
    return [Cells.of(column) for column in pa.concat_tables(chunks).columns]
